// The page: one function for each section, which gives nothing if it has nothing to show.

const report = JSON.parse(document.getElementById('data').textContent);
const profile = report.profile;
const culprits = new Set(report.findings.filter(each => each.kind === 'imbalance').flatMap(each => each.causeRanks));

/** Up to this many ranks get a row each; more get a column chart. */
const FEW_RANKS = 16;

function header() {
  const figure = (value, label) => element('div', {}, element('b', {}, value), element('span', {}, label));
  return element('header', {},
    element('div', {},
      element('p', {className: 'muted'}, 'mpit report', profile && ' \u00b7 ' + new Date(profile.start).toLocaleString()),
      element('h1', {}, report.job),
      profile && element('code', {className: 'muted'}, profile.program)),
    element('div', {className: 'figures'},
      figure(exact(report.ranks), report.ranks === 1 ? 'rank' : 'ranks'),
      figure(duration(report.nanos), 'elapsed'),
      profile && figure(percent(shareOf(profile.time, profile.time.waitingNanos)), 'waiting'),
      figure(count(report.messages), 'messages'),
      figure(bytes(report.bytes), 'sent')));
}

function findings() {
  const card = finding => element('article', {className: 'finding'},
    element('div', {className: 'cost'}, element('b', {}, percent(finding.share)), "of the job's time"),
    element('div', {},
      element('h3', {}, finding.title, finding.location && element('code', {}, finding.location)),
      element('ul', {}, finding.evidence.map(line => element('li', {}, line))),
      element('p', {className: 'advice'}, element('b', {}, 'Try'), ' ', finding.advice,
        finding.settings.length > 0 && element('code', {}, finding.settings.map(each => '--set ' + each).join(' ')))));
  return element('div', {id: 'findings'},
    report.findings.map(card),
    !report.findings.length && section('no-findings', 'No findings', 'Nothing that was measured costs this job much time.'),
    report.notes.map(note => element('p', {className: 'note'}, element('b', {}, 'Note '), note)));
}

function comparison() {
  if (!report.comparison) return null;
  const {first, second, totals, findings: lost, lines, settings, notes} = report.comparison;
  const change = row => {
    if (row.first === row.second) return 'same';
    const className = row.unit !== 'nanoseconds' ? '' : row.first < row.second ? 'better' : 'worse';
    const ratio = (row.first > row.second ? '+' : '') + percent(row.first / row.second - 1);
    return element('span', {className}, !row.second ? 'only in A' : !row.first ? 'only in B' : ratio);
  };
  const rows = [...totals, ...lost.map(row => ({...row, name: 'Finding: ' + row.name})), ...lines];
  return section('comparison', 'Two runs side by side', `A is ${first}, which the rest of this page shows. B is ${second}.`,
    table(rows, [
      textColumn('Figure', row => row.name),
      column('A', row => row.first, (value, row) => formatFor(row.unit)(value)),
      column('B', row => row.second, (value, row) => formatFor(row.unit)(value)),
      column('A vs B', row => row.first - row.second, (_, row) => change(row)),
    ]),
    settings.length > 0 && table(settings, [
      codeColumn('Setting', row => row.name), column('A', row => row.first), column('B', row => row.second),
    ]),
    notes.map(note => element('p', {className: 'note'}, note)));
}

function splitColumns(rows) {
  const longest = largest(rows.map(row => totalOf(row.time)));
  return [
    barColumn('Time', row => totalOf(row.time), (_, row) => splitBar(row.time, longest)),
    column('Computing', row => row.time.computingNanos, duration),
    column('Working', row => row.time.workingNanos, duration),
    column('Waiting', row => row.time.waitingNanos, duration),
  ];
}

function ranks() {
  if (!profile) return null;
  const busy = profile.ranks.map(rank => rank.nanos * (1 - shareOf(rank.time, rank.time.waitingNanos)));
  const mean = busy.reduce((sum, nanos) => sum + nanos) / busy.length;
  const rows = table(profile.ranks, [
    column('Rank', rank => rank.rank),
    ...splitColumns(profile.ranks),
    column('Waits most for', rank => rank.waitsMostFor, rankOrDash),
    column('Messages', rank => rank.messagesSent, exact),
    column('Sent', rank => rank.bytesSent, bytes),
    textColumn('Host', rank => rank.host),
  ], rank => culprits.has(rank.rank) ? 'culprit' : '');
  const threads = profile.ranks.filter(rank => rank.threads.length > 1)
    .flatMap(rank => rank.threads.map(thread => ({...thread, rank: rank.rank})));
  return section('ranks', 'Time per rank',
    busy.length > 1 && mean > 0 && `The busiest rank was busy for ${duration(largest(busy))}, ` +
      `${percent(largest(busy) / mean - 1)} above the mean of ${duration(mean)}.`,
    legend(partsOf(profile.time).map(([key, nanos]) => [key, `${ACTIVITIES[key]} ${percent(shareOf(profile.time, nanos))}`])),
    profile.ranks.length <= FEW_RANKS ? rows : [rankColumns(profile.ranks, culprits), folded('As a table', rows)],
    threads.length > 0 && folded('By thread', table(threads, [
      column('Rank', thread => thread.rank), textColumn('Thread', thread => thread.name), ...splitColumns(threads),
    ])));
}

function timelineAndTraffic() {
  const measures = [
    {title: 'Bytes', index: 3, format: bytes},
    {title: 'Messages', index: 2, format: count},
    {title: 'Time waited', index: 4, format: duration},
  ].filter(({index}) => report.heatMap.cells.some(cell => cell[index] > 0));
  const height = report.ranks <= 8 ? 200 : report.ranks <= 32 ? 320 : 440;
  const shaded = report.timeline.lanes.length > TALL_LANES;
  const parts = [];
  if (report.timeline.lanes.some(lane => lane.waitingPercent.length > 0)) {
    parts.push(section('timeline', 'Timeline', `When each rank waited, in steps of ${duration(report.timeline.stepNanos)}.`,
      legend([['computing', 'Busy'], ...shaded ? [['even', 'Half and half']] : [], ['waiting', 'Waiting']]),
      timelineChart(report.timeline, height + 8)));
  }
  if (measures.length > 0) {
    let chosen;
    const map = heatChart(report.heatMap, height, () => chosen);
    const hint = element('p', {className: 'hint'});
    const controls = choices(measures, measure => {
      chosen = measure;
      hint.textContent = `The row's rank ${measure.index === 4 ? 'waited for' : 'sent to'} the column's. ` +
        `The strongest cell is ${measure.format(largest(report.heatMap.cells.map(cell => cell[measure.index])))}.`;
      map.redraw();
    });
    parts.push(section('traffic', 'Traffic', null, hint, controls, map));
  }
  return sideBySide(parts);
}

function sideBySide(sections) {
  const present = sections.filter(Boolean);
  if (present.length === 2) for (const each of present) each.className = 'half';
  return present;
}

function sites(id, title, hint, all, what) {
  const rows = all.filter(site => site.maxNanos >= 0.005 * profile.nanos);
  return rows.length > 0 && section(id, title, hint, table(rows, [
    codeColumn('Line', site => site.location),
    what,
    textColumn('Region', site => site.region),
    barColumn('Time', site => totalOf(site.time), (_, site) => splitBar(site.time, totalOf(rows[0].time))),
    column('Total', site => totalOf(site.time), duration),
    column('Of job', site => shareOf(profile.time, totalOf(site.time)), percent),
    column('Least', site => site.minNanos, duration),
    column('Most', site => site.maxNanos, duration),
    column('On rank', site => site.maxRank),
  ]));
}

function operations() {
  const all = profile.operations;
  return all.length > 0 && section('operations', 'Operations', 'Every call was counted and timed, waits included.',
    table(all, [
      codeColumn('Operation', row => row.name),
      barColumn('Time', row => row.nanos, nanos => bar([['neutral', nanos]], all[0].nanos)),
      column('Total', row => row.nanos, duration),
      column('Calls', row => row.calls, exact),
      column('Mean', row => row.nanos / (row.calls || 1), duration),
      column('p50', row => row.p50Nanos, duration),
      column('p99', row => row.p99Nanos, duration),
      column('Max', row => row.maxNanos, duration),
    ]));
}

function regions() {
  const longest = largest(profile.regions.map(region => totalOf(region.time)));
  return profile.regions.length > 0 && section('regions', 'Regions', 'Summed over ranks. Own time leaves out nested regions.',
    table(profile.regions, [
      textColumn('Region', region => region.path.join('/'), (_, {path}) => '    '.repeat(path.length - 1) + path.at(-1)),
      barColumn('Time', region => region.nanos, (_, region) => splitBar(region.time, longest)),
      column('Total', region => region.nanos, duration),
      column('Own time', region => region.ownNanos, duration),
      column('Calls', region => region.calls, exact),
      column('Per call', region => region.nanos / (region.calls || 1), duration),
    ]));
}

function waitStates() {
  const longest = largest(report.waitStates.map(wait => wait.nanos));
  const cut = report.allWaitStates > report.waitStates.length
    ? ` These are the longest ${report.waitStates.length} of ${exact(report.allWaitStates)}; mpit export has them all.` : '';
  const pathNanos = report.criticalPath.reduce((sum, part) => sum + part.nanos, 0);
  return sideBySide([
    longest > 0 && section('wait-states', 'Wait states',
      (report.traced ? 'From the trace: each wait, charged to the rank that caused it.' : 'Estimated from samples.') + cut,
      table(report.waitStates, [
        textColumn('Kind', wait => wait.kind, kind => kind.replaceAll('_', ' ')),
        column('Rank', wait => wait.rank),
        column('Waited for', wait => wait.causeRank, rankOrDash),
        ...report.traced ? [column('Root cause', wait => wait.rootCauseRank, rankOrDash)] : [],
        barColumn('Time', wait => wait.nanos, (nanos, {kind}) => bar([[kind in ACTIVITIES ? kind : 'waiting', nanos]], longest)),
        column('Total', wait => wait.nanos, duration),
        ...report.traced ? [codeColumn('Line', wait => wait.site.replace(/.*\((.*)\)$/s, '$1'))] : [],
      ])),
    pathNanos > 0 && section('critical-path', 'Critical path', 'Only work on this path makes the job longer.',
      table(report.criticalPath, [
        column('Rank', part => part.rank),
        textColumn('Region', part => part.region),
        barColumn('Time', part => part.nanos, nanos => bar([['computing', nanos]], pathNanos)),
        column('Total', part => part.nanos, duration),
        column('Share', part => part.nanos / pathNanos, percent),
      ])),
  ]);
}

function distributions() {
  const at = (title, key) => column(title, row => row[key], (value, row) => formatFor(row.unit)(value));
  return profile.distributions.length > 0 && section('distributions', 'Sizes and latencies',
    'Each figure is the top of a bucket, and so up to an eighth too high.',
    table(profile.distributions, [
      codeColumn('Variable', row => row.name),
      column('Count', row => row.count, exact),
      at('p50', 'p50'), at('p90', 'p90'), at('p99', 'p99'), at('p99.9', 'p999'), at('Max', 'max'),
    ]));
}

function overTime() {
  const variables = profile.variables.filter(variable => variable.points.length > 0);
  if (!variables.length) return null;
  const fixed = [
    ['comm_unexpected_queue_peak', 'Messages waiting for a receive, worst rank'],
    ['comm_posted_queue_peak', 'Receives waiting for a message, worst rank'],
  ].flatMap(([name, title]) => variables.filter(variable => variable.name === name).map(variable =>
    element('div', {}, element('p', {}, title), seriesChart(title, profile.stepNanos, () => variable))));
  const menu = element('select', {ariaLabel: 'Variable'}, variables.map(({name, fold}) =>
    element('option', {selected: name === 'comm_messages_sent'}, name + (fold === 'sum' ? ', a second' : ''))));
  const chosen = seriesChart('The chosen variable', profile.stepNanos, () => variables[menu.selectedIndex]);
  menu.onchange = chosen.redraw;
  return section('over-time', 'Queues and variables over time', null,
    element('div', {className: 'multiples'}, fixed, element('div', {}, element('p', {}, menu), chosen)));
}

function reference() {
  const at = (title, key) => column(title, row => row[key], (value, row) => formatFor(row.unit)(value));
  return section('reference', 'Totals and settings', null,
    profile.communicators.length > 0 && table(profile.communicators, [
      textColumn('Communicator', row => row.name),
      column('Ranks', row => row.ranks),
      column('Messages', row => row.messages, exact),
      column('Sent', row => row.bytes, bytes),
    ]),
    folded('All variables', table(profile.variables, [
      codeColumn('Variable', row => row.name),
      at('Job', 'total'), at('Mean', 'mean'), at('Least', 'min'), column('On rank', row => row.minRank),
      at('Most', 'max'), column('On rank', row => row.maxRank),
    ])),
    folded('Settings', table(Object.entries(profile.settings), [
      codeColumn('Setting', row => row[0]), textColumn('Value', row => row[1]),
    ])));
}

document.title = report.job + ' \u00b7 mpit report';
document.body.append(header(), tip, element('main', {},
  findings(),
  comparison(),
  ranks(),
  timelineAndTraffic(),
  profile && [
    sites('call-sites', 'Calls to the library', 'Summed over ranks, beside the least and the most on any one rank.',
      profile.callSites, codeColumn('Call', site => site.call)),
    sites('hot-lines', 'Computing', 'Where the program spends its own time.',
      profile.hotLines, codeColumn('Method', site => site.method.split('.').slice(-2).join('.'))),
    regions(),
    operations(),
  ],
  waitStates(),
  profile && [distributions(), overTime(), reference()]));
