export const STYLES = `
:root { color-scheme: light dark; --ink: #1c2128; --faint: #59636e; --rule: #d8dee4; --paper: #fff; --well: #f4f6f8; --accent: #0b5cad; --impact: #cf222e; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e3e8ee; --faint: #9aa5b1; --rule: #353c45; --paper: #12161b; --well: #1c222a; --accent: #6cb2ff; --impact: #ff7b72; }
}
body { max-width: 54rem; margin: 0 auto; padding: 2.5rem 1.25rem; font: 16px/1.55 system-ui, sans-serif; color: var(--ink); background: var(--paper); overflow-wrap: anywhere; }
h1 { margin: 0 0 .25rem; font-size: 1.8rem; line-height: 1.2; }
h2 { margin: 2.2rem 0 .7rem; padding-bottom: .3rem; border-bottom: 1px solid var(--rule); font-size: 1.2rem; }
ul { padding-left: 1.2rem; }
a { color: var(--accent); text-decoration: none; }
.cite { font-size: .8em; white-space: nowrap; }
.faint { color: var(--faint); font-size: .875rem; }
code, pre { font: .85rem/1.45 ui-monospace, monospace; background: var(--well); border-radius: 4px; }
code { padding: .1rem .3rem; }
pre { margin: .4rem 0; padding: .75rem; white-space: pre-wrap; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .35rem .8rem .35rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: baseline; }
th, td.faint { overflow-wrap: normal; }
tr.lifecycle td:last-child { font-weight: 600; }
tr.alert td:nth-child(2) { color: var(--impact); }
@media (min-width: 40rem) { td.faint { width: 1%; white-space: nowrap; } }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 22rem), 1fr)); gap: 1.2rem 2rem; }
figure { margin: 0; break-inside: avoid; }
svg { display: block; width: 100%; }
svg text { font-size: 11px; fill: var(--faint); }
svg .grid { stroke: var(--rule); }
svg .impact { fill: var(--impact); opacity: .13; }
svg polyline { fill: none; stroke: var(--accent); stroke-width: 1.75; stroke-linejoin: round; }
svg circle { fill: var(--accent); }
details { padding: .4rem 0; border-bottom: 1px solid var(--rule); }
details:target { outline: 2px solid var(--accent); outline-offset: 4px; }
summary { cursor: pointer; }
@media print { body { padding: 0; } ::details-content { content-visibility: visible; } }
`;
