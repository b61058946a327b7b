title: Bayesian Inference and Decision Making
author: ""
copyright: "2027"
# This file sits beside .venv, so only the pages in _toc.yml are built.
only_build_toc_files: true
exclude_patterns: [".*", "**/.*", _build, benchmarks, docs, lectures_lib, my-notebooks, publishing, tests]

execute:
  # The extension below runs the chapters, side by side, and stops the build at an error.
  # Jupyter Book's own cache would miss a change in lectures_lib, and publish stale numbers.
  execute_notebooks: "off"

parse:
  # Only what JupyterLab also understands.
  myst_enable_extensions: [dollarmath]

html:
  home_page_in_navbar: true

sphinx:
  extra_extensions:
    - publishing.sphinx_extension
  recursive_update: true
  config:
    # Set to false for a site with no worked solutions and no marking in the page.
    lectures_solutions: true
    language: en
    html_math_renderer: typeset
    myst_heading_anchors: 3
    nb_ipywidgets_js: {}
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    nb_output_stderr: warn
    html_copy_source: false
    html_context:
      default_mode: auto
    html_theme_options:
      # The theme's default adds a second search box, which disables the phone menu.
      navbar_persistent: []
      # The menu lists only pages, so every heading of every page need not be copied for it.
      collapse_navbar: true
      use_download_button: false
      use_fullscreen_button: false
      footer_content_items: [extra-footer.html]
      extra_footer: Text and figures CC BY 4.0. Code MIT. Each data set keeps its own terms.
