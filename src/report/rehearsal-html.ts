import { businessName } from '../facts/fact';
import { ROUTES } from '../reply/route';
import { REASONS } from '../reply/reasons';
import { exchangesHtml, marked, ROUTE_LABELS } from './exchanges-html';
import type { Findings } from './findings';
import { bar, counted, type Html, markup, section } from './html';
import { page } from './page';
import type { Topic } from './topics';

export interface RehearsalReport {
	findings: Findings;
	topics: Topic[];
	folder: string;
	/** When the oldest and the newest of the mails arrived. */
	period: [number, number];
	timeZone: string;
	modelCalls: number;
	/** What the reader must know to trust the figures. */
	cautions: string[];
	/** About the facts. */
	warnings: string[];
}

const MAX_TOPICS = 30;
const MAX_STALE = 50;
const MAX_UNUSED = 200;

const PRIVATE =
	"This report holds your customers' mail. Keep and share it as you would the mailbox.";
const MASKED =
	"Senders' names, addresses, and phone, card and bank numbers are masked. The rest of your customers' mail is still here, and may name people. Share it with care.";

export function rehearsalHtml(report: RehearsalReport): string {
	const { findings, folder, period, timeZone, cautions } = report;
	const days = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone });
	const title = ['Rehearsal', businessName(findings.sheet)].filter(Boolean).join(' for ');
	return page(
		title,
		markup`<p class="quiet small">${title} · ${folder} · ${days.formatRange(...period)}</p>
<h1>${headline(findings)}</h1>
<p class="quiet">Nothing was sent, and the mailbox is as it was.${findings.notices > 0 && ` Set aside besides: ${counted(findings.notices, 'newsletter, bounce or other notice', 'newsletters, bounces and other notices')}.`}</p>
${cautions.map((caution) => markup`<p class="note alert">${caution}</p>`)}
${routesHtml(findings)}
<p class="note">${findings.isMasked ? MASKED : PRIVATE}</p>
${[
	missingHtml(report.topics),
	staleHtml(findings),
	reasonsHtml(findings),
	report.warnings.length > 0 && section('Warnings about your facts', '', listOf(report.warnings)),
	unusedHtml(findings),
	findings.exchanges.length > 0 && exchangesHtml(findings, (time) => days.format(time)),
]}
<p class="quiet small">Made by Safe Reply in ${counted(report.modelCalls, 'model call')}. A person's own reply was found for ${counted(findings.answeredByPerson, 'mail')}. Live, the limits on sending apply as well.</p>`,
	);
}

export function headline({ routes, mails, notices }: Findings): string {
	const inPart = routes.partial ? `, and ${routes.partial.toLocaleString('en')} in part` : '';
	return `${routes.answer.toLocaleString('en')} of ${counted(mails - notices, 'mail')} would have been answered in full${inPart}`;
}

function routesHtml({ routes, mails, notices }: Findings): Html {
	const whole = mails - notices || 1;
	const shares = ROUTES.map((kind) => ({ kind, count: routes[kind] }));
	const legend = shares.map(
		({ kind, count }) =>
			markup`<li><span class="key ${kind}"></span>${ROUTE_LABELS[kind]}<b>${Math.round((100 * count) / whole)}% <span class="quiet">${counted(count, 'mail')}</span></b></li>`,
	);
	return markup`<div class="chart">${bar(shares, whole)}<ul class="legend">${legend}</ul></div>`;
}

function missingHtml(topics: Topic[]): Html {
	if (!topics.length) return section('What is missing', 'No question lacked a fact.', '');
	const most = Math.max(...topics.map(({ mails }) => mails));
	const general = topics.filter(({ isGeneral }) => isGeneral);
	const shown = [
		...general.slice(0, MAX_TOPICS),
		...topics.slice(general.length, general.length + MAX_TOPICS / 3),
	];
	const rows = shown.map(({ topic, mails, wouldAnswer, isGeneral, examples }) => {
		const others = examples.filter((it) => it.toLowerCase() !== topic.toLowerCase());
		return markup`<tr><td><b>${topic}</b>${others.length > 0 && markup`<br><span class="quiet small">${others.join(' · ')}</span>`}</td>
<td class="gauge spare">${bar([{ kind: isGeneral ? 'person' : 'none', count: mails }], most)}</td>
<td class="number">${mails}</td><td class="number">${isGeneral ? wouldAnswer : markup`<span class="quiet small">varies by case</span>`}</td></tr>`;
	});
	return section(
		'What is missing',
		'Questions that no fact answers, the most frequent first. Write one fact for each.',
		markup`<table><tr><th class="topic">Topic</th><th class="gauge spare"></th><th class="number">Mails that ask</th><th class="number">One fact would answer in full</th></tr>${rows}</table>${more(topics.length - shown.length)}`,
	);
}

function staleHtml({ stale, answeredByPerson }: Findings): Html | false {
	const title = 'Facts that may be out of date';
	if (!stale.length)
		return (
			answeredByPerson > 0 &&
			section(title, 'No value in your own replies was found to differ from the facts.', '')
		);
	const rows = stale
		.slice(0, MAX_STALE)
		.map(
			({ fact, ours, theirs, mails }) =>
				markup`<tr><td>${marked(fact, [ours])}</td><td><mark>${theirs}</mark></td><td class="number">${mails}</td></tr>`,
		);
	return section(
		title,
		'Your own replies give another value than the fact. Check which is right.',
		markup`<table><tr><th>The fact says</th><th>You wrote</th><th class="number">Mails</th></tr>${rows}</table>${more(stale.length - MAX_STALE)}`,
	);
}

function reasonsHtml({ reasons }: Findings): Html | false {
	const messages: Record<string, string> = REASONS;
	const sorted = Object.entries(reasons).sort(([, one], [, other]) => other - one);
	const rows = sorted.map(
		([code, count]) =>
			markup`<tr><td>${messages[code]}</td><td class="gauge spare">${bar([{ kind: 'person', count }], sorted[0][1])}</td><td class="number">${count}</td></tr>`,
	);
	return (
		rows.length > 0 &&
		section(
			'Why mail goes to a person',
			'',
			markup`<table><tr><th>Reason</th><th class="gauge spare"></th><th class="number">Mails</th></tr>${rows}</table>`,
		)
	);
}

function unusedHtml({ unused, sheet }: Findings): Html | false {
	const list = listOf(unused.slice(0, MAX_UNUSED).map(({ text }) => text));
	return (
		unused.length > 0 &&
		section(
			'Facts never used',
			'Nobody asked, or their wording hides what they answer.',
			markup`<details${unused.length <= 10 && ' open'}><summary>${unused.length} of ${counted(sheet.facts.length, 'fact')}</summary>${list}${more(unused.length - MAX_UNUSED)}</details>`,
		)
	);
}

const listOf = (lines: string[]): Html =>
	markup`<ul>${lines.map((line) => markup`<li>${line}</li>`)}</ul>`;

const more = (count: number): Html | false =>
	count > 0 && markup`<p class="quiet small">And ${count.toLocaleString('en')} more.</p>`;
