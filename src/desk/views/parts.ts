// The pieces that the views are made of.
import { DAY, HOUR, MINUTE } from '../../duration';
import type { Entry } from '../../flows/desk/lists';
import { counted, type Html, markup } from '../../report/html';
import { link } from '../http';
import { numberIn, type Visit } from '../visit';

export type Content = Parameters<typeof markup>[1];
export type Tone = '' | 'good' | 'warn' | 'bad';

const ICONS = {
	desk: 'M4 5h16v12h-9l-4 3v-3H4zM9 11l2 2 4-4',
	waiting: 'M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5',
	facts: 'M12 7c-2-2-6-2-9-2v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2zv13',
	activity: 'M5 20v-7M12 20V5M19 20V10',
	done: 'M5 13l4 4 10-10',
	search: 'M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l4 4',
	file: 'M12 4v11M7 11l5 5 5-5M5 20h14',
};

export function icon(name: keyof typeof ICONS): Html {
	return markup`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
}

export const number = (count: number): string => count.toLocaleString('en');

/** It is sent to the page that shows it. */
export function form(
	{ token }: Visit,
	kind: string,
	content: Content,
	hasFile: boolean = false,
): Html {
	return markup`<form method="post" class="${kind}"${hasFile && markup` enctype="multipart/form-data"`}><input type="hidden" name="token" value="${token}">${content}</form>`;
}

export function button(action: string, label: Content, kind: string = ''): Html {
	return markup`<button name="do" value="${action}" class="${kind}">${label}</button>`;
}

export function field(label: string, hint: string, control: Html): Html {
	return markup`<label>${label}${hint && markup`<span class="small">${hint}</span>`}${control}</label>`;
}

/** A browser drops the first line break of its content. */
export function textarea(text: string, attributes: Html): Html {
	return markup`<textarea name="text" dir="auto" ${attributes}>\n${text}</textarea>`;
}

export function note(tone: Tone, content: Content): Html {
	return markup`<div class="note ${tone}">${content}</div>`;
}

export function tag(tone: Tone, words: string): Html {
	return markup`<span class="tag ${tone}">${words}</span> `;
}

export function text(words: string): Html {
	return markup`<p class="text" dir="auto">${words}</p>`;
}

export function points(items: Content[]): Html {
	return markup`<ul class="points">${items.map((it) => markup`<li dir="auto">${it}</li>`)}</ul>`;
}

export function more(summary: string, content: Content, isOpen: boolean = false): Html {
	return markup`<details${isOpen && ' open'}><summary>${summary}</summary><div class="stack">${content}</div></details>`;
}

export function list(items: Html[]): Html {
	return markup`<ul class="list">${items.map((it) => markup`<li>${it}</li>`)}</ul>`;
}

export function empty(
	name: keyof typeof ICONS,
	title: string,
	words: string,
	action?: Content,
): Html {
	return markup`<div class="card empty">${icon(name)}<h2>${title}</h2><p class="quiet">${words}</p>${action}</div>`;
}

export function heading(title: string, lead?: Content): Html {
	return markup`<div><h1 dir="auto">${title}</h1>${lead && markup`<p class="quiet">${lead}</p>`}</div>`;
}

export function back(href: string, label: string): Html {
	return markup`<a class="back" href="${href}"><span aria-hidden="true">‹</span> ${label}</a>`;
}

/** `views` has the label of each by its name. */
export function pills(label: string, views: Record<string, string>, current: string): Html {
	const links = Object.entries(views).map(
		([view, name]) =>
			markup`<a href="${link({ view })}"${view === current && markup` aria-current="page"`}>${name}</a>`,
	);
	return markup`<nav class="pills" aria-label="${label}">${links}</nav>`;
}

export const offsetOf = ({ query }: Visit): number => numberIn(query, 'from');

export function pager(visit: Visit, size: number, hasMore: boolean): Content {
	const offset = offsetOf(visit);
	const turn = (from: number, label: string): Html =>
		markup`<a class="button" href="${link({ ...Object.fromEntries(visit.query), done: '', n: '', from })}">${label}</a>`;
	return (
		(offset > 0 || hasMore) &&
		markup`<nav class="buttons" aria-label="Pages">${offset > 0 && turn(Math.max(0, offset - size), 'Previous')}${hasMore && turn(offset + size, 'Next')}</nav>`
	);
}

export function ago({ run }: Visit, time: number): string {
	const age = run.store.now - time;
	if (age < MINUTE) return 'just now';
	if (age < HOUR) return `${Math.floor(age / MINUTE)} min ago`;
	return `${age < DAY ? `${Math.floor(age / HOUR)} h` : counted(Math.floor(age / DAY), 'day')} ago`;
}

export function when({ timeZone }: Visit, time: number): string {
	return new Date(time).toLocaleString('en-GB', {
		dateStyle: 'medium',
		timeStyle: 'short',
		timeZone,
	});
}

export const nameOf = ({ writer }: Entry): string =>
	writer.name || writer.address || 'Unknown sender';

export const subjectOf = ({ subject }: Entry): string => subject || 'No subject';

export function avatar(entry: Entry): Html {
	const words = (entry.writer.name || entry.writer.address.split('@')[0]).slice(0, 100);
	const initials = (words.match(/(?<![\p{L}\p{M}'’])\p{L}/gu) ?? []).slice(0, 2).join('');
	return markup`<span class="avatar" aria-hidden="true">${initials.toUpperCase() || '?'}</span>`;
}

export function mailRow(visit: Visit, entry: Entry, time: number, tags: Content): Html {
	return markup`<a href="${link({ mail: entry.message.id })}">${avatar(entry)}<div class="grow"><div class="row"><b class="grow cut"><bdi>${nameOf(entry)}</bdi></b><span class="small">${ago(visit, time)}</span></div><p class="cut"><bdi>${subjectOf(entry)}</bdi></p>${tags}</div></a>`;
}
