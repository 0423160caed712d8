// MathJax's configuration. Its loader takes each file from the bundle's `mathJaxComponents`.
{
  // The TeX packages that JupyterLab enables, beyond the defaults.
  const packages = `action amscd bbox boldsymbol braket bussproofs cancel cases centernot color
    colortbl empheq enclose extpfeil gensymb html mathtools mhchem upgreek unicode verb tagformat
    textcomp`.split(/\s+/);
  const breakLines = document.body.matches(".page"); // A slide is scaled instead.
  window.MathJax = {
    loader: {
      paths: { mathjax: "/mathjax", fonts: "/@mathjax" },
      load: ["input/tex", "output/svg", "a11y/assistive-mml", ...packages.map((name) => `[tex]/${name}`)],
      require: (path) => mathJaxComponents[path.slice(1)](),
    },
    startup: { output: "svg" },
    tex: { inlineMath: [["$", "$"]], packages: { "[+]": packages } },
    output: {
      font: "mathjax-tex",
      displayOverflow: breakLines ? "linebreak" : "overflow",
      linebreaks: { inline: breakLines },
    },
  };
}
