// Runs when the book is built, in an engine with no page. MathJax is loaded after it.
var global = globalThis;
var MathJax = {
  startup: { typeset: false, input: ["tex"], output: "svg", adaptor: "liteAdaptor" },
  svg: { fontCache: "global" },
  tex: {
    packages: { "[-]": ["noundefined", "noerrors"] },
    formatError: (_, error) => { throw error.message; },
  },
};

// No browser needs these, and they would weigh down every page.
const UNUSED = ["data-mml-node", "data-c", "data-mjx-texclass", "xmlns", "xmlns:xlink"];

function prune(node) {
  for (const name of UNUSED) delete node.attributes?.[name];
  node.children?.forEach(prune);
  return node;
}

// A formula's markup, and that of each symbol's outline.
function typeset(tex, display) {
  const { adaptor, output } = MathJax.startup;
  const markup = (node) => adaptor.outerHTML(node);
  output.clearFontCache();
  const formula = prune(MathJax.tex2svg(tex, { display }));
  return [markup(formula), output.fontCache.getCache().children.map(markup)];
}
