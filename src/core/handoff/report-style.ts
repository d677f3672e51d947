export const REPORT_STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 Inter, system-ui, sans-serif; color: light-dark(#1f1e1b, #edece8); background: light-dark(#f4f3f0, #151514); --line: light-dark(#e3e1db, #353531); }
* { margin: 0; box-sizing: border-box; }
main { display: grid; gap: 18px; max-width: 920px; margin: auto; padding: 32px 20px; overflow-wrap: anywhere; }
h1 { font-size: 24px; } h2 { font-size: 16px; margin-bottom: 8px; }
section { display: grid; grid-template-columns: 220px minmax(0, 1fr); gap: 26px; align-items: start; padding: 22px; border: 1px solid var(--line); border-radius: 14px; background: light-dark(#fff, #1e1e1c); }
article { display: grid; gap: 6px; padding: 12px 0; border-top: 1px solid var(--line); break-inside: avoid; }
svg { display: block; width: 100%; border-radius: 6px; box-shadow: 0 0 0 1px var(--line); }
.steps { margin: -4px 0 10px; }
.pictures { display: none; }
.mark { fill: none; stroke: #d23c0c; stroke-width: 2; vector-effect: non-scaling-stroke; }
polyline { fill: none; stroke-width: 1.5; stroke-linejoin: round; vector-effect: non-scaling-stroke; } .dashed { stroke-dasharray: 4 3; }
.marks { padding-left: 18px; } .marks li::first-letter { text-transform: uppercase; } .text:empty { display: none; }
circle { fill: #d23c0c; } text { fill: #fff; font-weight: 600; text-anchor: middle; dominant-baseline: central; }
.head { display: flex; align-items: baseline; gap: 8px; } .head .muted { flex: 1; }
.number { flex: none; min-width: 22px; border-radius: 11px; background: #d23c0c; color: #fff; font: 600 12px/22px system-ui; text-align: center; }
.muted, figcaption { color: light-dark(#65625b, #a9a69e); font-size: 13px; }
.status { flex: none; font-size: 13px; font-weight: 600; } .resolved, .met { color: light-dark(#1c6e3d, #7bd19b); } .needs_clarification, .suspect, .missed { color: light-dark(#7a4d00, #f2c675); }
.text, .said { white-space: pre-wrap; } .said { padding-left: 10px; border-left: 2px solid var(--line); }
.pair { display: grid; grid-template-columns: 1fr 1fr; gap: 14px; } figcaption { margin-bottom: 3px; }
.attached { display: flex; flex-wrap: wrap; gap: 14px; } .attached figure { max-width: 100%; } .attached img { display: block; max-width: 100%; max-height: 420px; border-radius: 6px; box-shadow: 0 0 0 1px var(--line); background: repeating-conic-gradient(#ccc 0 25%, #aaa 0 50%) 0 0 / 16px 16px; }
@media (width < 640px) { section { grid-template-columns: 1fr; } section > svg { max-width: 220px; } }
`;
