
// Shows one slide at a time, as named in the address, scaled to the window.
const slides = [...document.querySelectorAll(".slide")];
const current = () => Math.min(Math.max(Number(location.hash.slice(1)) || 1, 1), slides.length);

function showSlide() {
  slides.forEach((slide, n) => (slide.hidden = n + 1 !== current()));
  const slide = slides[current() - 1];
  slide.dataset.number = `${current()} / ${slides.length}`;
  slide.parentElement.style.zoom = Math.min(innerWidth / 1280, innerHeight / 720);
  const content = slide.lastElementChild;
  for (let size = 30; size >= 18; size -= 1) {
    content.style.fontSize = `${size}px`;
    if (content.scrollHeight <= content.clientHeight && content.scrollWidth <= content.clientWidth) break;
  }
}

addEventListener("keydown", ({ key, target }) => {
  // On a slider the arrows belong to the slider; a clicker's page keys always turn the slide.
  const arrows = target.matches("input") ? {} : { ArrowRight: 1, " ": 1, ArrowLeft: -1 };
  const step = { PageDown: 1, PageUp: -1, ...arrows }[key];
  if (step) {
    target.blur();
    location.hash = current() + step;
  }
});
// A folded answer has a slide to itself.
document.querySelectorAll(".slide > div > details").forEach((answer) => (answer.open = true));
addEventListener("hashchange", showSlide);
addEventListener("resize", showSlide);
showSlide();
