import { bar, counted, type Html, markup, section } from './html';
import { page } from './page';

export interface DayCounts {
	day: string;
	answered: number;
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
}

const COLUMNS = [
	['answered', 'answer', 'Answered'],
	['partial', 'partial', 'In part'],
	['waiting', 'person', 'Waiting'],
] as const;

const totalOf = ({ answered, partial, waiting }: DayCounts): number => answered + partial + waiting;

/** Made of counts and the owner's facts, so it can be mailed anywhere. */
export function digestHtml(digest: DigestReport): string {
	const { hours, received, attention, waiting, days, secondsToReply, mostUsedFacts } = digest;
	const span = hours > 48 && hours % 24 === 0 ? `${hours / 24} days` : counted(hours, 'hour');
	const totals = COLUMNS.map(
		([name, kind, label]) =>
			markup`<li><span class="key ${kind}"></span>${label}<b>${days.reduce((sum, day) => sum + day[name], 0).toLocaleString('en')}</b></li>`,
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
${waiting.map((line) => markup`<p class="note">${line}</p>`)}
<ul class="legend">${totals}</ul>
${received > days.reduce((sum, day) => sum + totalOf(day), 0) && markup`<p class="quiet small">The rest were notices, needed no reply, were handled in another way or are still under way.</p>`}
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
]}`,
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

function duration(seconds: number): string {
	if (seconds < 120) return counted(Math.max(1, seconds), 'second');
	if (seconds < 7200) return counted(Math.ceil(seconds / 60), 'minute');
	return counted(Math.ceil(seconds / 3600), 'hour');
}
