import type { Route } from '../reply/route';
import type { Exchange, Findings } from './findings';
import { counted, type Html, markup, section } from './html';

export const ROUTE_LABELS: Record<Route, string> = {
	answer: 'Answered in full',
	partial: 'Answered in part',
	person: 'For a person',
	none: 'No reply needed',
};

/** A longer group starts folded. */
const MAX_UNFOLDED = 20;

export function exchangesHtml(findings: Findings, dayOf: (time: number) => string): Html {
	const { exchanges, mails, notices } = findings;
	const groups = new Map<string, Exchange[]>(
		['With a value that differs', ...Object.values(ROUTE_LABELS)].map((label) => [label, []]),
	);
	for (const exchange of exchanges) {
		const differs = exchange.differences.length > 0;
		groups
			.get(differs ? 'With a value that differs' : ROUTE_LABELS[exchange.route])
			?.push(exchange);
	}
	const shown = [...groups]
		.filter(([, group]) => group.length)
		.map(
			([label, group]) =>
				markup`<details${group.length <= MAX_UNFOLDED && ' open'}><summary>${label} (${group.length})</summary>${group.map((it) => exchangeHtml(it, dayOf))}</details>`,
		);
	const rest = mails - notices - exchanges.length;
	const lead = `The newest first.${rest ? ` The figures above also count ${counted(rest, 'older mail')}, not shown here.` : ''}`;
	return section('Mail by mail', lead, shown);
}

function exchangeHtml(exchange: Exchange, dayOf: (time: number) => string): Html {
	const { subject, from, route, reply, facts, reasons, personsReply, differences } = exchange;
	const ours = differences.map((it) => it.ours);
	const theirs = differences.map((it) => it.theirs);
	const about = [ROUTE_LABELS[route], from, dayOf(exchange.receivedAt)].filter(Boolean);
	const list = (title: string, lines: string[]): Html | false =>
		lines.length > 0 &&
		markup`<div class="note"><h4>${title}</h4><ul>${lines.map((line) => markup`<li>${marked(line, ours)}</li>`)}</ul></div>`;
	const text = (words: string | null, values: string[], otherwise: string): Html =>
		words
			? markup`<p class="text" dir="auto">${marked(words, values)}</p>`
			: markup`<p class="quiet">${otherwise}</p>`;
	return markup`<article><p><b>${subject || '(no subject)'}</b><br><span class="quiet small"><span class="key ${route}"></span>${about.join(' · ')}</span></p>
<div class="sides"><div><h4>The customer wrote</h4>${text(exchange.question, [], 'No text.')}</div>
<div><h4>Safe Reply would send</h4>${text(reply, ours, 'Nothing.')}${list('Facts behind it', facts)}${list(reply ? 'Left for a person' : 'Why', reasons)}</div>
<div><h4>You sent</h4>${text(personsReply, theirs, 'No reply by a person was found.')}</div></div></article>\n`;
}

export function marked(text: string, values: string[]): Html {
	if (!values.length) return markup`${text}`;
	const any = values.map((value) => value.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')).join('|');
	const pieces = text.split(new RegExp(`(?<!\\d[.,]?)(${any})(?![.,]?\\d)`));
	return markup`${pieces.map((piece, at) => (at % 2 ? markup`<mark>${piece}</mark>` : piece))}`;
}
