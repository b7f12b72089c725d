// Charts. They are canvases, since a job of thousands of ranks would need too many elements.

const AXIS = {left: 64, bottom: 22, top: 8, right: 8};

const colour = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name).trim();

/** A canvas that redraws when its size or the theme changes. draw() gets the plot's size, and so does tipAt(). */
function chart(label, height, draw, tipAt) {
  const canvas = styled(element('canvas', {role: 'img', ariaLabel: label}), {height: height + 'px'});
  const plotSize = () => [canvas.clientWidth - AXIS.left - AXIS.right, height - AXIS.top - AXIS.bottom];
  canvas.redraw = () => {
    if (!canvas.clientWidth) return;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext('2d');
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(AXIS.left, AXIS.top);
    pen.font = '11px ' + getComputedStyle(canvas).fontFamily;
    pen.textBaseline = 'middle';
    draw(pen, ...plotSize());
  };
  new ResizeObserver(canvas.redraw).observe(canvas);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', canvas.redraw);
  return withTip(canvas, (x, y) => {
    const [width, plotHeight] = plotSize();
    const [across, down] = [(x - AXIS.left) / width, (y - AXIS.top) / plotHeight];
    return across >= 0 && across < 1 && down >= 0 && down < 1 ? tipAt(across, down) : null;
  });
}

/** Fills whole device pixels, so that neighbours leave no seam and a thin cell does not vanish. */
function fill(pen, x, y, width, height) {
  const snap = value => Math.round(value * devicePixelRatio) / devicePixelRatio;
  const least = 1 / devicePixelRatio;
  pen.fillRect(snap(x), snap(y), Math.max(least, snap(x + width) - snap(x)), Math.max(least, snap(y + height) - snap(y)));
}

function write(pen, text, x, y, align, ink = 'muted') {
  pen.fillStyle = colour(ink);
  pen.textAlign = align;
  pen.fillText(text, x, y);
}

/** Round values from 0 up to `end`, about `most` of them at most. */
function ticks(end, most) {
  const rough = Math.max(1, end / Math.max(1, most));
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough);
  return Array.from({length: Math.floor(end / step) + 1}, (_, i) => i * step);
}

function timeAxis(pen, nanos, width, height) {
  for (const at of ticks(nanos, width / 70)) {
    const x = width * at / nanos;
    write(pen, duration(at), x, height + 13, x > width - 14 ? 'right' : 'center');
  }
}

function valueAxis(pen, top, format, width, height) {
  for (const share of [0, 0.5, 1]) {
    pen.fillStyle = colour('line');
    fill(pen, 0, height * (1 - share), width, 1);
    if (share !== 0.5 || top > 1) write(pen, format(top * share), -6, height * (1 - share), 'right');
  }
}

/** A column for each rank. */
function rankColumns(ranks, culprits) {
  const top = largest(ranks.map(rank => totalOf(rank.time)));
  return chart('Time per rank', 190, (pen, width, height) => {
    valueAxis(pen, top, duration, width, height);
    const step = width / ranks.length;
    const colours = Object.fromEntries(Object.keys(ACTIVITIES).map(key => [key, colour(key)]));
    // The culprits come last, so that no neighbour covers them where ranks outnumber pixels.
    const order = [...ranks.keys()].sort((a, b) => culprits.has(ranks[a].rank) - culprits.has(ranks[b].rank));
    for (const i of order) {
      let y = height;
      for (const [key, nanos] of partsOf(ranks[i].time)) {
        y -= height * nanos / top;
        pen.fillStyle = colours[key];
        fill(pen, i * step, y, step > 6 ? step - 1 : step, height * nanos / top);
      }
    }
    for (const i of ticks(ranks.length - 1, width / 50)) write(pen, ranks[i].rank, (i + 0.5) * step, height + 13, 'center');
  }, across => {
    const rank = ranks[Math.floor(across * ranks.length)];
    return `Rank ${rank.rank}\n${describe(rank.time)}`;
  });
}

const TALL_LANES = 24;

/** A lane for each rank. In up to TALL_LANES of them the waiting is a height; in more it is a colour. */
function timelineChart({stepNanos, lanes}, height) {
  const steps = largest(lanes.map(lane => lane.waitingPercent.length));
  return chart('When each rank waited', height, (pen, width, plotHeight) => {
    const [across, down] = [width / steps, plotHeight / lanes.length];
    const [busy, waiting] = [colour('computing'), colour('waiting')];
    // Straight from blue to orange would pass through brown, so the scale passes through a pale shade.
    const shades = Array.from({length: 101}, (_, share) =>
      `color-mix(in oklab, ${share < 50 ? busy : waiting} ${2 * Math.abs(share - 50)}%, ${colour('even')})`);
    const tall = lanes.length <= TALL_LANES;
    const thickness = tall ? down - Math.min(8, down / 5) : down;
    lanes.forEach((lane, row) => {
      lane.waitingPercent.forEach((share, step) => {
        pen.fillStyle = tall ? busy : shades[share];
        fill(pen, step * across, row * down, across, thickness);
        pen.fillStyle = waiting;
        if (tall && share > 0) fill(pen, step * across, row * down, across, thickness * share / 100);
      });
    });
    for (const row of ticks(lanes.length - 1, plotHeight / 18)) {
      write(pen, 'rank ' + lanes[row].rank, -6, row * down + thickness / 2, 'right');
    }
    timeAxis(pen, steps * stepNanos, width, plotHeight);
  }, (across, down) => {
    const lane = lanes[Math.floor(down * lanes.length)];
    const step = Math.floor(across * steps);
    if (step >= lane.waitingPercent.length) return null;
    return `Rank ${lane.rank} at ${duration(step * stepNanos)}\nWaiting: ${lane.waitingPercent[step]}%`;
  });
}

/** The traffic matrix; measure() gives {index, format} of the figure to show. */
function heatChart({block, side, cells}, height, measure) {
  const byPlace = new Map(cells.map(cell => [cell[0] * side + cell[1], cell]));
  const name = place => block === 1 ? `rank ${place}` : `ranks ${place * block}\u2013${(place + 1) * block - 1}`;
  return chart('Traffic between ranks', height, (pen, width, plotHeight) => {
    const {index, format} = measure();
    const top = largest(cells.map(cell => cell[index]));
    const [across, down] = [width / side, plotHeight / side];
    const gap = side <= 32 ? 2 : 0;
    const heat = colour('heat');
    const paint = (row, place) => fill(pen, place * across, row * down, across - gap, down - gap);
    pen.fillStyle = colour('tint');
    if (gap) for (let i = 0; i < side * side; i++) paint(Math.floor(i / side), i % side);
    else fill(pen, 0, 0, width, plotHeight);
    for (const cell of cells.filter(each => each[index] > 0)) {
      const strength = 0.15 + 0.85 * cell[index] / top;
      pen.globalAlpha = strength;
      pen.fillStyle = heat;
      paint(cell[0], cell[1]);
      pen.globalAlpha = 1;
      if (across < 56) continue;
      const [x, y] = [(cell[1] + 0.5) * across, (cell[0] + 0.5) * down];
      write(pen, format(cell[index]), x, y, 'center', strength > 0.55 ? 'card' : 'ink');
    }
    for (const i of ticks(side - 1, 10)) {
      write(pen, 'rank ' + i * block, -6, (i + 0.5) * down, 'right');
      write(pen, i * block, (i + 0.5) * across, plotHeight + 13, 'center');
    }
  }, (across, down) => {
    const [row, place] = [Math.floor(down * side), Math.floor(across * side)];
    const [, , messages, size, waited] = byPlace.get(row * side + place) ?? [0, 0, 0, 0, 0];
    return `From ${name(row)} to ${name(place)}\n${plural(messages, 'message')}, ${bytes(size)}` +
      (waited ? `\nWaited for it: ${duration(waited)}` : '');
  });
}

/** One variable over time; a sum is shown as a rate. variable() gives the one to show. */
function seriesChart(label, stepNanos, variable) {
  const current = () => {
    const {points, fold, unit} = variable();
    if (fold !== 'sum') return {values: points, format: formatFor(unit)};
    // The last step is cut short by the job's end, and its rate would mislead.
    const whole = points.length > 1 ? points.slice(0, -1) : points;
    return {values: whole.map(point => point * 1e9 / stepNanos), format: formatFor(unit), suffix: ' a second'};
  };
  return chart(label, 120, (pen, width, height) => {
    const {values, format} = current();
    const top = largest(values) || 1;
    valueAxis(pen, top, format, width, height);
    pen.beginPath();
    values.forEach((value, i) => {
      pen.lineTo(width * i / values.length, height * (1 - value / top));
      pen.lineTo(width * (i + 1) / values.length, height * (1 - value / top));
    });
    pen.strokeStyle = pen.fillStyle = colour('computing');
    pen.lineWidth = 1.5;
    pen.stroke();
    pen.lineTo(width, height);
    pen.lineTo(0, height);
    pen.globalAlpha = 0.15;
    pen.fill();
    pen.globalAlpha = 1;
    timeAxis(pen, values.length * stepNanos, width, height);
  }, across => {
    const {values, format, suffix} = current();
    const step = Math.floor(across * values.length);
    return `${format(values[step])}${suffix ?? ''} at ${duration(step * stepNanos)}`;
  });
}
