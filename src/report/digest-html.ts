import { bar, counted, type Html, markup, section, type Share } from './html';
import { page } from './page';

export interface DayCounts {
	day: string;
	answered: number;
	/** A part was answered, and a person has yet to act on the rest. */
	partial: number;
	/** Nothing was sent, and a person has yet to act. */
	waiting: number;
}

export interface Activity {
	/** By the day of arrival, the oldest first. */
	days: DayCounts[];
	/** From arrival to sending. Null if nothing was sent. */
	secondsToReply: { median: number; slowest: number } | null;
	/** `text` is null once the store has no fact file with that fact. */
	mostUsedFacts: { id: string; text: string | null; replies: number }[];
}

export interface DigestReport extends Activity {
	hours: number;
	received: number;
	attention: { finding: string; nextStep: string }[];
	/** What waits for a person, whatever its age, in words. */
	waiting: string[];
	/** The model's calls and tokens, in words. */
	usage: string | null;
	link: string | null;
}

/** The field, its class in a style sheet, and its name. */
export const COLUMNS = [
	['answered', 'answer', 'Answered'],
	['partial', 'partial', 'Answered in part'],
	['waiting', 'person', 'Not answered yet'],
] as const;

export const totalOf = ({ answered, partial, waiting }: DayCounts): number =>
	answered + partial + waiting;

/** What became of the period's mail. They add up to `received`. */
export function sharesOf({
	received,
	days,
}: Pick<DigestReport, 'received' | 'days'>): (Share & { label: string })[] {
	const shares = COLUMNS.map(([name, kind, label]) => {
		return { kind, label, count: days.reduce((sum, day) => sum + day[name], 0) };
	});
	const count = shares.reduce((rest, share) => rest - share.count, received);
	return [...shares, { kind: 'none', label: 'Other mail', count }];
}

/** In place of a digest that cannot be made. */
export function failureHtml(finding: string, nextStep: string): string {
	return page(
		'Safe Reply digest',
		markup`<h1>${finding}</h1><p class="note alert">${nextStep}</p>`,
	);
}

/** Made of counts and the owner's facts, so it can be mailed anywhere. */
export function digestHtml(digest: DigestReport): string {
	const { hours, received, attention, waiting, days, secondsToReply, mostUsedFacts, usage, link } =
		digest;
	const span = hours > 48 && hours % 24 === 0 ? `${hours / 24} days` : counted(hours, 'hour');
	const totals = sharesOf(digest).map(
		({ kind, label, count }) =>
			markup`<li><span class="key ${kind}"></span>${label}<b>${count.toLocaleString('en')}</b></li>`,
	);
	const facts = mostUsedFacts.map(
		({ id, text, replies }) =>
			markup`<tr><td>${text ?? markup`<span class="quiet">A fact that has since changed (${id})</span>`}</td><td class="number">${replies}</td></tr>`,
	);
	return page(
		'Safe Reply digest',
		markup`<p class="quiet small">Safe Reply digest</p>
<h1>${counted(received, 'message')} in the last ${span}</h1>
${attention.map(({ finding, nextStep }) => markup`<p class="note alert"><b>${finding}</b><br>${nextStep}</p>`)}
<ul class="legend">${totals}</ul>
${waiting.length > 0 && markup`<p class="note">${waiting.map((line) => markup`${line}<br>`)}</p>`}
${link && markup`<p><a href="${link}">Open the Desk</a></p>`}
${[
	days.length > 0 && section('By day', '', daysHtml(days)),
	secondsToReply &&
		section(
			'Time to reply',
			'',
			markup`<p>Half of the replies left within <b>${duration(secondsToReply.median)}</b> of the mail's arrival. The slowest took ${duration(secondsToReply.slowest)}.</p>`,
		),
	facts.length > 0 &&
		section(
			'Most used facts',
			'',
			markup`<table><tr><th>Fact</th><th class="number">Replies</th></tr>${facts}</table>`,
		),
]}
${usage && section('Model', '', markup`<p>${usage}</p>`)}`,
	);
}

function daysHtml(days: DayCounts[]): Html {
	const format = new Intl.DateTimeFormat('en-GB', {
		day: 'numeric',
		month: 'short',
		timeZone: 'UTC',
	});
	const most = Math.max(...days.map(totalOf));
	const rows = days.map((day) => {
		const shares = COLUMNS.map(([name, kind]) => ({ kind, count: day[name] }));
		return markup`<tr><td class="day">${format.format(new Date(day.day))}</td><td class="gauge wide">${bar(shares, most)}</td>${shares.map(({ count }) => markup`<td class="number">${count}</td>`)}</tr>`;
	});
	const heads = COLUMNS.map(([, , label]) => markup`<th class="number">${label}</th>`);
	return markup`<table><tr><th>Day</th><th></th>${heads}</tr>${rows}</table>`;
}

export function duration(seconds: number): string {
	if (seconds < 120) return counted(Math.max(1, seconds), 'second');
	if (seconds < 7200) return counted(Math.ceil(seconds / 60), 'minute');
	return counted(Math.ceil(seconds / 3600), 'hour');
}
