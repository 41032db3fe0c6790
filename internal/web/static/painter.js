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

  const colourOf = ({ cluster }, plain) => (cluster < 0 ? plain : shades[clusters[cluster].shade]);

  function dot(place, size, colour) {
    const at = project(place);
    if (!inSight(at)) return;
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 1 });
    pen.beginPath();
    pen.arc(at.x, at.y, size, 0, 2 * Math.PI);
    if (place.real) pen.fill();
    else pen.stroke();
  }

  // label writes a text at the first side of a box that is free, and keeps later texts a gap away.
  // It reports whether there was room.
  function label(text, low, high, size, style, colour, gap) {
    const middle = { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2 }, off = radius + 3;
    const sides = half => [
      { x: middle.x, y: low.y - off - size / 2 }, { x: middle.x, y: high.y + off + size / 2 },
      { x: high.x + off + half, y: middle.y }, { x: low.x - off - half, y: middle.y },
    ];
    const free = half => sides(half).find(({ x, y }) => x > half && x < width - half && y > size / 2 && y < height - size / 2
      && !taken.some(box => Math.abs(box.x - x) < box.half + half + box.gap && Math.abs(box.y - y) < (box.size + size) / 2 + box.gap));
    if (!inSight(middle) || !free(0)) return false; // measuring is the slow part
    pen.font = `${style} ${size}px ${fontFamily}`;
    const half = pen.measureText(text).width / 2, at = free(half);
    if (!at) return false;
    taken.push({ ...at, half, size, gap });
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 4, strokeStyle: paper, fillStyle: colour });
    pen.strokeText(text, at.x, at.y);
    pen.fillText(text, at.x, at.y);
    return true;
  }

  pen.globalAlpha = matches ? 0.14 : 0.85;
  for (const place of places) dot(place, radius, colourOf(place, ungrouped));
  pen.globalAlpha = 1;
  for (const place of matches ?? []) dot(place, radius + 1, colourOf(place, ink));

  for (const { ending, shade, low, high } of clusters) {
    // The isolate marks put the hyphen on the right of an ending that is written from right to left.
    label(`\u2068-${ending}\u2069`, project(low), project(high), width < 600 ? 13 : 16, "bold", shades[shade], 3);
  }
  const gap = matches ? 3 : Math.max(3, (width < 600 ? 120 : 60) / zoom ** 1.5);
  for (const place of matches ?? byTurns(places)) {
    const at = project(place);
    if (label(place.word, at, at, 13, place.real ? "normal" : "italic", ink, gap)) dot(place, radius + 0.7, ink);
  }
}

// byTurns mixes the invented words, which come first, with the real ones, so that both get labels.
const byTurns = places => places.map((_, i) => places[i % 2 ? places.length - (i + 1) / 2 : i / 2]);
