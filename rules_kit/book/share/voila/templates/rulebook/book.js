if (location.pathname.endsWith("/index.ipynb")) document.getElementById("book-contents").href = "index.ipynb";

addEventListener("DOMContentLoaded", () => {
  document.title = document.querySelector("h1")?.firstChild.textContent ?? document.title;
  for (const link of document.querySelectorAll('a[title="Opens in JupyterLab"]')) {
    link.href = new URL(link.href).pathname.replace("/voila/render/", "/lab/tree/");
  }
  // Exhibits arrive after the prose and push it down, so hold a linked rule in view until the reader moves.
  const rule = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!rule) return;
  const hold = new ResizeObserver(() => rule.scrollIntoView());
  hold.observe(document.getElementById("rendered_cells"));
  for (const move of ["wheel", "pointerdown", "keydown"]) addEventListener(move, () => hold.disconnect(), true);
});
