// Building blocks: elements, units and tables. Strings only ever become text nodes.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(child => child || child === 0));
  return made;
}

function styled(target, style) {
  Object.assign(target.style, style);
  return target;
}

function scaled(value, step, units) {
  let unit = 0;
  for (; Math.abs(value) >= step - 0.5 && unit < units.length - 1; unit++) value /= step;
  return Number(value.toPrecision(Math.abs(value) < 1000 ? 3 : 4)) + units[unit];
}

const bytes = value => scaled(value, 1024, [' B', ' KiB', ' MiB', ' GiB', ' TiB', ' PiB']);
const count = value => scaled(value, 1000, ['', 'k', 'M', 'G', 'T']);
const exact = value => value.toLocaleString('en-US');
const percent = share => Math.round(100 * share) + '%';
const plural = (number, noun) => `${exact(number)} ${noun}${number === 1 ? '' : 's'}`;
const rankOrDash = rank => rank < 0 ? '\u2013' : String(rank);
const largest = numbers => numbers.reduce((most, number) => Math.max(most, number), 0);
const formatFor = unit => unit === 'nanoseconds' ? duration : unit === 'bytes' ? bytes : count;

function duration(nanos) {
  if (nanos === 0) return '0';
  if (nanos >= 7200e9) return scaled(nanos / 3600e9, 1000, [' h']);
  if (nanos >= 600e9) return scaled(nanos / 60e9, 1000, [' min']);
  return scaled(nanos, 1000, [' ns', ' \u00b5s', ' ms', ' s']);
}

const ACTIVITIES = {
  computing: 'Computing',
  working: 'Working in the library',
  late_sender: 'Waiting for a sender',
  late_receiver: 'Waiting for a receiver',
  full_buffer: 'Waiting for buffer space',
  wait_at_collective: 'Waiting in a collective',
};

const totalOf = split => split.computingNanos + split.workingNanos + split.waitingNanos;
const shareOf = (split, nanos) => nanos / (totalOf(split) || 1);

/** A split as [activity, nanoseconds] pairs, without the empty ones. */
function partsOf(split) {
  const nanos = {computing: split.computingNanos, working: split.workingNanos, ...split.waitingByCause};
  return Object.keys(ACTIVITIES).filter(key => nanos[key] > 0).map(key => [key, nanos[key]]);
}

function describe(split) {
  return partsOf(split)
    .map(([key, nanos]) => `${ACTIVITIES[key]}: ${duration(nanos)} (${percent(shareOf(split, nanos))})`)
    .join('\n');
}

const tip = element('div', {id: 'tip', hidden: true});

/** Shows whatever textAt(x, y) gives, if anything, while the pointer is over the target. */
function withTip(target, textAt) {
  target.onpointermove = event => {
    const box = target.getBoundingClientRect();
    tip.textContent = textAt(event.clientX - box.left, event.clientY - box.top) ?? '';
    tip.hidden = !tip.textContent;
    styled(tip, {
      left: Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 8) + 'px',
      top: Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 8) + 'px',
    });
  };
  target.onpointerleave = () => { tip.hidden = true; };
  return target;
}

/** A bar of [colour, amount] parts, which fills its cell when they add up to `full`. */
function bar(parts, full) {
  return element('div', {className: 'bar'}, parts.map(([colour, amount]) =>
    styled(element('span'), {width: 100 * amount / (full || 1) + '%', background: `var(--${colour})`})));
}

const splitBar = (split, full) => withTip(bar(partsOf(split), full), () => describe(split));

function legend(entries) {
  return element('div', {className: 'legend'}, entries.map(([colour, label]) =>
    element('span', {}, styled(element('i'), {background: `var(--${colour})`}), label)));
}

/** A column sorts by value(row), and shows show(value, row). */
const column = (title, value, show = String, className = '') => ({title, value, show, className});
const textColumn = (title, value, show) => column(title, value, show, 'text');
const codeColumn = (title, value) => textColumn(title, value, text => element('code', {title: text}, text));
const barColumn = (title, value, show) => column(title, value, show, 'wide');

const MOST_ROWS = 500;

function table(rows, columns, rowClass = () => '') {
  const body = element('tbody');
  const fill = sorted => body.replaceChildren(...sorted.slice(0, MOST_ROWS).map(row =>
    element('tr', {className: rowClass(row)}, columns.map(({value, show, className}) =>
      element('td', {className}, show(value(row), row))))));
  const headings = columns.map(({title, value, className}) => {
    const heading = element('th', {className, scope: 'col'}, element('button', {}, title));
    heading.onclick = () => {
      const sign = heading.ariaSort === 'descending' ? 1 : -1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? 'ascending' : 'descending';
      fill(rows.toSorted((a, b) => sign * ((value(a) > value(b)) - (value(a) < value(b)))));
    };
    return heading;
  });
  fill(rows);
  return element('div', {className: 'scroll'},
    element('table', {}, element('thead', {}, element('tr', {}, headings)), body),
    rows.length > MOST_ROWS &&
      element('p', {className: 'hint'}, `${MOST_ROWS} of ${exact(rows.length)} rows. Sort to see others.`));
}

const section = (id, title, hint, ...content) => element('section', {id},
  element('h2', {}, title), hint && element('p', {className: 'hint'}, hint), ...content);

const folded = (title, content) => element('details', {}, element('summary', {}, title), content);

/** Buttons of which one is pressed; choose(option) runs at once for the first. */
function choices(options, choose) {
  const buttons = options.map(option => element('button', {
    onclick() {
      for (const button of buttons) button.ariaPressed = String(button === this);
      choose(option);
    },
  }, option.title));
  buttons[0].click();
  return element('div', {className: 'controls'}, buttons);
}
