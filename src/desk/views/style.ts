/** For a phone first. The page's policy allows exactly this text, and no `style` attribute. */
export const STYLE = `
:root{color-scheme:light dark;--page:#f6f5f1;--card:#fff;--ink:#1c2422;--quiet:#59655f;--line:#e2e3dc;--edge:#8a948f;--soft:#eeefe9;--raised:#fff;--rim:#d2d5cd;--accent:#0b7a5c;--on-accent:#fff;--good:#e0f2ea;--good-ink:#095e47;--warn:#fcf0d6;--warn-ink:#724a00;--bad:#fce8e4;--bad-ink:#9b2a1a}
@media(prefers-color-scheme:dark){:root{--page:#111614;--card:#1a211e;--ink:#e6ece9;--quiet:#9fada7;--line:#2b3531;--edge:#697772;--soft:#242d29;--raised:#3a4742;--rim:#45524d;--accent:#52d3a8;--on-accent:#06281e;--good:#15362b;--good-ink:#8fe6c6;--warn:#392d12;--warn-ink:#f3cf85;--bad:#40201b;--bad-ink:#ffb4a6}}
*{box-sizing:border-box}
html{scroll-padding-bottom:9rem}
body{margin:0;background:var(--page);color:var(--ink);font:1rem/1.5 system-ui,-apple-system,"Segoe UI",Roboto,sans-serif;overflow-wrap:anywhere;-webkit-text-size-adjust:100%}
h1,h2,h3,p,ul,ol,dl,dd,fieldset,blockquote{margin:0;padding:0;border:0}
h1{font-size:1.625rem;line-height:1.2;letter-spacing:-.02em}
h2{font-size:1.0625rem;line-height:1.3}
ul,ol{list-style:none}
a{color:var(--accent);text-underline-offset:.2em}
:focus-visible{outline:3px solid var(--accent);outline-offset:2px}
.icon{width:1.375rem;height:1.375rem;flex:none;fill:none;stroke:currentColor;stroke-width:1.8;stroke-linecap:round;stroke-linejoin:round}
.unseen:not(:focus){position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}
.quiet,.small,dt{color:var(--quiet)}
.small,dl{font-size:.875rem}
.text{white-space:pre-wrap;overflow:hidden}
.cut{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}

header,main,footer{max-width:46rem;margin:0 auto;padding:0 1rem}
header{display:flex;align-items:center;gap:.5rem;height:3.25rem;font-size:.875rem}
header b{white-space:nowrap}
header>.icon{color:var(--accent)}
main,.stack,.card{display:grid;grid-template-columns:minmax(0,1fr);gap:.75rem;align-content:start}
main{gap:1rem;padding-top:.25rem}
main>h2{margin:.75rem 0 -.25rem}
footer{padding:2rem 1rem 6rem}
header nav{position:fixed;inset:auto 0 0;z-index:2;display:flex;background:var(--card);border-top:1px solid var(--line);padding-bottom:env(safe-area-inset-bottom)}
header nav a{position:relative;flex:1;display:flex;flex-direction:column;align-items:center;justify-content:center;height:3.75rem;color:var(--quiet);font-size:.75rem;font-weight:600;text-decoration:none;white-space:nowrap;outline-offset:-3px}
header nav [aria-current]{color:var(--accent)}
.count{position:absolute;top:.3rem;left:calc(50% + .4rem);min-width:1.15rem;padding:0 .3rem;border-radius:1rem;background:var(--accent);color:var(--on-accent);font-size:.6875rem;line-height:1.15rem;text-align:center}
.count.warn{background:#e9a53a;color:#2b1c00}
.pills{display:flex;padding:.1875rem;border-radius:.75rem;background:var(--soft);overflow-x:auto}
.pills a{flex:auto;padding:.6rem .4rem;border-radius:.5625rem;color:var(--quiet);font-size:.875rem;font-weight:600;text-align:center;text-decoration:none;white-space:nowrap;outline-offset:-3px}
.pills [aria-current]{background:var(--raised);color:var(--ink);box-shadow:0 1px 2px #0002}
.back{justify-self:start;margin:-.6rem 0;padding:.6rem 0;font-weight:600;text-decoration:none}

.card,.list{background:var(--card);border:1px solid var(--line);border-radius:.875rem}
.card{padding:1rem}
.list{overflow:hidden}
.list>li+li{border-top:1px solid var(--line)}
.list>li>*{display:flex;gap:.75rem;padding:.8rem 1rem;color:inherit;text-decoration:none;outline-offset:-3px}
.list>li>a:hover{background:var(--soft)}
.list>li>.under{margin-top:-.6rem;padding:0 1rem .6rem 4.25rem;font-size:.875rem}
.grow{flex:1;min-width:0}
.row{display:flex;align-items:center;gap:.625rem}
.row>.small:not(.grow){white-space:nowrap}
.avatar{flex:none;display:grid;place-items:center;width:2.5rem;height:2.5rem;border-radius:50%;background:var(--good);color:var(--good-ink);font-size:.875rem;font-weight:600}
.tag{display:inline-block;max-width:100%;margin-top:.3rem;padding:.1rem .5rem;border-radius:.5rem;background:var(--soft);color:var(--quiet);font-size:.8125rem;font-weight:500;vertical-align:top}
.note{display:grid;gap:.5rem;padding:.75rem 1rem;border-radius:.75rem;background:var(--soft);font-size:.9375rem}
.note :is(a,summary){color:inherit;font-weight:600}
.good{background:var(--good);color:var(--good-ink)}
.warn{background:var(--warn);color:var(--warn-ink)}
.bad{background:var(--bad);color:var(--bad-ink)}
.alarm{border-color:#e9a53a;box-shadow:0 0 0 1px #e9a53a}
blockquote{padding-left:.75rem;border-left:3px solid var(--line)}
.points{padding-left:1.1rem;list-style:disc}
.empty{justify-items:center;padding:2.5rem 1.5rem;text-align:center}
.empty>.icon{width:3.5rem;height:3.5rem;padding:.9rem;border-radius:50%;background:var(--good);color:var(--good-ink)}
dl{display:grid;grid-template-columns:max-content minmax(0,1fr);gap:.1rem .75rem}
summary{margin:-.4rem 0;padding:.6rem 0;color:var(--quiet);font-size:.875rem;font-weight:600;cursor:pointer}
details[open]>summary{margin-bottom:.1rem}

label,legend{display:block;padding:0;font-size:.9375rem;font-weight:600}
label .small{display:block;font-weight:400}
input,textarea,button{font:inherit}
input,textarea{display:block;width:100%;min-width:0;min-height:2.75rem;padding:.55rem .75rem;border:1px solid var(--edge);border-radius:.625rem;background:var(--card);color:var(--ink);font-size:1rem;font-weight:400}
label>input,label>textarea{margin-top:.3rem}
::placeholder{color:var(--quiet)}
::file-selector-button{margin-right:.75rem;padding:.4rem .75rem;border:0;border-radius:.5rem;background:var(--good);color:var(--good-ink);font:inherit;font-weight:600}
[type=file]{padding:1rem .75rem;border-style:dashed}
textarea{resize:vertical;field-sizing:content;min-height:8rem;max-height:70vh}
.tall{min-height:15rem}
.tick{display:flex;gap:.75rem;padding:.3rem 0;font-size:1rem;font-weight:400}
.tick input{flex:none;width:1.375rem;height:1.375rem;min-height:0;margin:.05rem 0 0;accent-color:var(--accent)}
button,.button{display:inline-flex;align-items:center;justify-content:center;gap:.4rem;min-height:2.75rem;padding:.4rem 1rem;border:1px solid var(--rim);border-radius:.625rem;background:var(--card);color:var(--ink);font-size:.9375rem;font-weight:600;line-height:1.25;text-decoration:none;overflow-wrap:normal;cursor:pointer}
button:hover,.button:hover{border-color:var(--edge)}
.main{border-color:transparent;background:var(--accent);color:var(--on-accent)}
.plain{padding:.4rem .5rem;border-color:transparent;background:none;color:var(--accent);font-size:.875rem;white-space:nowrap}
.danger{color:var(--bad-ink)}
.buttons{display:flex;flex-wrap:wrap;gap:.5rem}
.buttons>*{flex:auto}
.bulk{display:none;position:sticky;bottom:calc(4.25rem + env(safe-area-inset-bottom));padding:.5rem;border:1px solid var(--line);border-radius:.875rem;background:var(--card);box-shadow:0 4px 20px #0003}
form:has(:checked) .bulk{display:flex}
@supports not selector(:has(a)){.bulk{display:flex}}
progress{width:100%;height:1.25rem;accent-color:var(--accent)}

.figures{display:grid;grid-template-columns:1fr 1fr;gap:.75rem}
.figures b{display:block;font-size:1.5rem;line-height:1.25;letter-spacing:-.02em}
.chart{display:flex;gap:.25rem;color:var(--quiet);font-size:.6875rem;text-align:center}
.chart li{flex:1;min-width:0;white-space:nowrap}
.chart svg{display:block;width:100%;height:7rem;margin-bottom:.25rem;border-radius:.25rem;background:color-mix(in srgb,var(--soft) 60%,var(--card))}
.key{display:inline-block;width:.625rem;height:.625rem;margin-right:.35rem;border-radius:.2rem}
.answer{fill:#17936f;background:#17936f}.partial{fill:#93d5b9;background:#93d5b9}.person{fill:#e9a53a;background:#e9a53a}.none{background:var(--edge)}
.door{max-width:25rem;padding-top:10vh}
.door>.icon{width:3rem;height:3rem;padding:.7rem;border-radius:.875rem;background:var(--accent);color:var(--on-accent)}

@media(min-width:46rem){
header{height:4.5rem}
header nav{position:static;margin-left:auto;gap:.25rem;border:0;background:none}
header nav a{flex:none;flex-direction:row;gap:.4rem;height:2.5rem;padding:0 .75rem;border-radius:.625rem;font-size:.9375rem}
header nav [aria-current]{background:var(--good);color:var(--good-ink)}
.count{position:static}
.card{padding:1.25rem}
.buttons>*{flex:0 1 auto}
.bulk{bottom:1rem}
.sides{grid-template-columns:repeat(2,minmax(0,1fr));gap:1.25rem}
.figures{grid-template-columns:repeat(4,1fr)}
}`;
