// Puts each path in turn on a plotly figure, once a frame, and times the restyle and the layout that it needs.
async ({ grid, paths }) => {
  const host = document.body.appendChild(document.createElement("div"));
  const contours = grid ? [{ type: "contour", ...grid, ncontours: 24, showscale: false }] : [];
  await Plotly.newPlot(host, [...contours, { mode: "lines", ...paths[0] }], { width: 600, height: 600 });
  const times = [];
  for (const { x, y } of paths) {
    await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    const start = performance.now();
    await Plotly.restyle(host, { x: [x], y: [y] }, [contours.length]);
    host.getBoundingClientRect();
    times.push((performance.now() - start) * 1e6);
  }
  Plotly.purge(host);
  host.remove();
  return times;
};
