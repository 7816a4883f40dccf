import { Html, markup } from './html';

// Colours are written out, since mail programs know no custom properties.
const STYLE = `
*{box-sizing:border-box}
html{color-scheme:light dark}
body{margin:0;background:#fff;color:#1c2422;font:16px/1.5 system-ui,-apple-system,"Segoe UI",sans-serif;overflow-wrap:break-word}
main{max-width:1080px;margin:0 auto;padding:32px 20px 48px}
h1{font-size:28px;line-height:1.2;text-wrap:balance;margin:4px 0 8px}
h2{font-size:20px;margin:36px 0 4px}
h4{font-size:12px;letter-spacing:.05em;text-transform:uppercase;margin:0 0 6px}
p{margin:0 0 10px}
ul{margin:0;padding-left:20px}
.quiet,h4,th{color:#56635f}
.small{font-size:14px}
.note{background:#f1f5f3;border-radius:8px;padding:10px 14px;margin:12px 0;font-size:14px}
.alert{background:#fdf0d5}
.bar{height:12px;font-size:0;line-height:0;white-space:nowrap}
.bar span{display:inline-block;height:100%;min-width:2px}
.chart .bar{height:32px;margin:20px 0 12px;border-radius:6px;overflow:hidden}
.answer{background:#12866a}.partial{background:#8fd3b6}.person{background:#e39a2d}.none{background:#aab4b1}
.key{display:inline-block;width:11px;height:11px;border-radius:3px;margin-right:6px}
.legend{padding:0}
.legend li{display:inline-block;min-width:150px;margin:0 24px 8px 0;vertical-align:top}
.legend b{display:block;font-size:24px;line-height:1.3}
.legend b span{font-size:15px;font-weight:400}
table{width:100%;border-collapse:collapse}
th{font-size:13px;font-weight:600;text-align:left;vertical-align:bottom}
th,td{padding:8px 16px 8px 0;border-bottom:1px solid #dde4e1}
.number{text-align:right;font-variant-numeric:tabular-nums}
td.number{white-space:nowrap}
td:first-child{overflow-wrap:anywhere}
td:last-child,th:last-child{padding-right:0}
.gauge{width:24%}.wide{width:50%}.day{white-space:nowrap}
mark{background:#ffe08a;color:#1c2422;border-radius:3px;padding:0 3px;font-weight:600}
details{margin:10px 0}
summary{cursor:pointer;font-weight:600;padding:6px 0}
article{border:1px solid #dde4e1;border-radius:8px;padding:14px 16px;margin:12px 0;overflow-wrap:anywhere}
.sides{display:grid;grid-template-columns:repeat(3,minmax(0,1fr));gap:20px;font-size:14px}
.text{white-space:pre-wrap;overflow:hidden}
@media screen and (max-width:720px){
main{padding:20px 14px}h1{font-size:24px}
.sides{grid-template-columns:minmax(0,1fr);gap:8px}
.gauge.spare{display:none}.topic{width:52%}th,td{padding-right:10px}
.legend li{min-width:0;width:50%;margin-right:0}
}
@media screen and (prefers-color-scheme:dark){
body{background:#141a18;color:#e4ebe8}
.quiet,h4,th{color:#9fada8}
.note{background:#202926}.alert{background:#3d3014}
th,td,article{border-color:#313d39}
.none{background:#66736f}
}
@media print{
html{color-scheme:light;-webkit-print-color-adjust:exact;print-color-adjust:exact}
body{font-size:13px}main{padding:0}.sides,.small,.note{font-size:11px}
article,tr{break-inside:avoid}h2,h2+p,summary{break-after:avoid}
details::details-content{content-visibility:visible}summary{list-style:none}
}`;

/** One file that needs nothing else. Its policy forbids any script and any request. */
export function page(title: string, body: Html): string {
	return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${new Html(STYLE)}</style></head>
<body><main>${body}</main></body></html>
`.markup;
}
