// Draws the map: dots, then the names of clusters, then as many words as there is room for.

const shades = ["#2f6fdb", "#d9600f", "#1f9d55", "#dd3a56", "#9358dd", "#0b97ab", "#d044a6", "#a88400", "#a56a44", "#6b9812"];
const ungrouped = "#9ca3af";

// matches are the places to stress, or null for all of them.
export function paint(canvas, { places, clusters }, project, zoom, matches) {
  const width = canvas.clientWidth, height = canvas.clientHeight;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const { color: ink, backgroundColor: paper, fontFamily } = getComputedStyle(canvas.parentNode);
  const radius = Math.min(5, Math.sqrt(zoom * width * height / Math.max(places.length, 1)) / 8 + 0.5);
  const inSight = ({ x, y }) => x > -radius && y > -radius && x < width + radius && y < height + radius;
  const taken = []; // the boxes that hold text

  function dot(place, size) {
    const at = project(place);
    if (!inSight(at)) return;
    pen.fillStyle = pen.strokeStyle = place.cluster < 0 ? ungrouped : shades[clusters[place.cluster].shade];
    pen.beginPath();
    pen.arc(at.x, at.y, size, 0, 2 * Math.PI);
    if (place.real) pen.fill();
    else pen.stroke();
  }

  // label writes a text centred on a point, unless it would come within a gap of another.
  function label(text, { x, y }, size, style, colour, gap) {
    const clear = half => !taken.some(box => Math.abs(box.x - x) < box.half + half + gap && Math.abs(box.y - y) < (box.size + size) / 2 + gap);
    if (!inSight({ x, y: y - size }) || !clear(0)) return; // measuring is the slow part
    pen.font = `${style} ${size}px ${fontFamily}`;
    const half = pen.measureText(text).width / 2;
    if (x < half || x > width - half || !clear(half)) return;
    taken.push({ x, y, half, size });
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 4, strokeStyle: paper, fillStyle: colour });
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }

  pen.globalAlpha = matches ? 0.14 : 0.85;
  for (const place of places) dot(place, radius);
  pen.globalAlpha = 1;
  for (const place of matches ?? []) dot(place, radius + 1);

  for (const cluster of clusters) {
    const { x, y } = project(cluster);
    // The isolate marks put the hyphen on the right of an ending that is written from right to left.
    label(`\u2068-${cluster.ending}\u2069`, { x, y: y - 14 }, width < 600 ? 14 : 17, "bold", shades[cluster.shade], 1);
  }
  const gap = matches ? 3 : Math.max(3, 42 / zoom);
  for (const place of matches ?? byTurns(places)) {
    const { x, y } = project(place);
    label(place.word, { x, y: y - radius - 8 }, 13, place.real ? "normal" : "italic", ink, gap);
  }
}

// byTurns mixes the real words, which come first, with the invented ones, so that both get labels.
const byTurns = places => places.map((_, i) => places[i % 2 ? places.length - (i + 1) / 2 : i / 2]);
