import { DAY } from '../../duration';
import { dayOf } from '../../facts/dates';
import { findChain } from '../../flows/chain';
import {
	concerns,
	listReplies,
	REPLIES_PER_PAGE,
	troubledReplies,
} from '../../flows/desk/activity';
import { figuresSince } from '../../flows/ledger/digest';
import { pseudonymOf } from '../../flows/person';
import type { Cause } from '../../ledger/causes';
import { type Concern, countPaused, findingOf } from '../../ledger/concerns';
import { COLUMNS, type DayCounts, duration, sharesOf, totalOf } from '../../report/digest-html';
import { counted, type Html, markup } from '../../report/html';
import { rowsByPeople } from '../../store/people-trail';
import { timeIn } from '../../time';
import { link } from '../http';
import { numberIn, type View, type Visit } from '../visit';
import * as part from './parts';
import { button, type Content, form, heading, more, note, number } from './parts';
import { factsUsed, personOf, remedy, replyTags } from './reply';
import { wordsOfDeed } from './words';

const DAYS = 14;
const DECISIONS_PER_PAGE = 50;

const RETRY = button('retryFailed', 'Try again', 'main');
const SEND_NOW = button('resume', 'Try again now', 'main');
const WAITING = markup`<a class="button" href="?">See the waiting mail</a>`;

/** What an owner can do something about. Any other cause is for whoever looks after n8n. */
const ALARMS: Partial<Record<Cause, [title: string, remedy?: Html]>> = {
	failed: ['Some mail could not be handled', RETRY],
	executionsFailing: ['Some mail keeps failing', RETRY],
	modelDown: ['The AI model cannot be reached', RETRY],
	modelRefused: ['The AI model refuses mail', RETRY],
	modelLimit: ["The day's limit for the AI model is reached", RETRY],
	promptCut: ['The AI model cannot read all of your facts', RETRY],
	overallCap: ["Replies wait for the day's limit", SEND_NOW],
	smtpQuota: ["Replies wait for your provider's limit", SEND_NOW],
	sendsFailing: ['Some replies could not be sent yet', SEND_NOW],
	rejected: ['The mail server refused a reply', WAITING],
	unsent: ['An approved reply was not sent', WAITING],
	migrated: ['Some waiting mail may be old', WAITING],
	correspondentCap: ['Someone has written very often', WAITING],
	noFacts: [
		'There are no facts to answer from',
		markup`<a class="button main" href="?view=import">Import your notes</a>`,
	],
	triggerStopped: ['New mail is not being read'],
	mailboxChanged: ['New mail is not being read'],
	backlog: ['New mail is read late'],
	overdue: ['Some mail is stuck'],
};

const PAUSES: Partial<Record<Cause, string>> = {
	paused: 'It was paused by hand.',
	pausedByReadback: 'A reply was changed on its way.',
	pausedByServer: 'The mail server does not accept your sender address.',
};

const MODES = {
	live: ['Sending is on', 'Replies go out by themselves.'],
	draft: ['Replies are only drafted', 'Each waits for you to send it.'],
	dryRun: ['This is a trial run', 'No reply goes out by itself.'],
};

function alarm(visit: Visit, concern: Concern, isPaused: boolean): Html {
	const [title = 'The setup needs a look', action] = ALARMS[concern.cause] ?? [];
	return form(visit, 'card alarm', [
		markup`<h2>${title}${(concern.count ?? 0) > 1 && ` (${concern.count})`}</h2>`,
		// Trying the replies again would end a pause too.
		action && !(isPaused && action === SEND_NOW) && markup`<div class="buttons">${action}</div>`,
		more(
			'For whoever looks after n8n',
			markup`<p class="small">${findingOf(concern)}</p><p class="small">${concern.nextStep}</p>`,
			!action,
		),
	]);
}

async function sending(visit: Visit, pause?: Concern): Promise<Html> {
	const { store, mailbox } = visit.run;
	const held = pause ? await countPaused(store, mailbox) : 0;
	const [title, words] = pause
		? [
				'Sending is paused',
				`${PAUSES[pause.cause]}${held ? ` ${counted(held, 'reply waits', 'replies wait')}.` : ''}`,
			]
		: MODES[(await findChain(store, mailbox))?.send?.mode ?? 'dryRun'];
	return form(
		visit,
		pause ? 'card alarm' : 'card',
		markup`<div class="row"><div class="grow"><h2>${title}</h2><p class="small">${words}</p></div>${pause ? button('resume', 'Resume', pause.cause === 'paused' ? 'main' : '') : button('pause', 'Pause')}</div>`,
	);
}

function chart(days: DayCounts[]): Html {
	const most = Math.max(1, ...days.map(totalOf));
	const columns = days.map((day) => {
		let top = most;
		const bars = COLUMNS.map(
			([name, kind]) =>
				markup`<rect class="${kind}" y="${(top -= day[name])}" width="1" height="${day[name]}"/>`,
		);
		const words = `${day.day}: ${COLUMNS.map(([name, , label]) => `${day[name]} ${label.toLowerCase()}`).join(', ')}`;
		return markup`<li><svg viewBox="0 0 1 ${most}" preserveAspectRatio="none" role="img"><title>${words}</title>${bars}</svg><span aria-hidden="true">${Number(day.day.slice(-2))}</span></li>`;
	});
	return markup`<ol class="chart">${columns}</ol><p class="small">The busiest day had ${counted(most, 'mail')} to answer.</p>`;
}

async function figures({ run, timeZone }: Visit): Promise<Content> {
	const today = Date.parse(dayOf(new Date(run.store.now), timeZone));
	const dates = Array.from({ length: DAYS }, (_, at) =>
		new Date(today - (DAYS - 1 - at) * DAY).toISOString().slice(0, 10),
	);
	const found = await figuresSince(run, timeIn(dates[0], 'The day', timeZone) as number, timeZone);
	const { received, days, secondsToReply, usage, waiting } = found;
	if (!received)
		return part.empty(
			'activity',
			'No mail in the last two weeks',
			'Here you will see how much was answered, and how fast.',
		);
	const waits = waiting.forPerson + waiting.approvedDrafts;
	const figure = (value: string, label: Content): Html =>
		markup`<li><b>${value}</b><span class="small">${label}</span></li>`;
	const shares = sharesOf(found).map(({ kind, label, count }) =>
		figure(number(count), markup`<span class="key ${kind}"></span>${label}`),
	);
	return markup`<section class="card"><h2>${counted(received, 'mail')} in the last ${DAYS} days</h2><ul class="figures">${shares}</ul>${[
		chart(
			dates.map(
				(day) => days.find((it) => it.day === day) ?? { day, answered: 0, partial: 0, waiting: 0 },
			),
		),
		waits > 0 &&
			markup`<p class="small"><a href="?">${counted(waits, 'mail is', 'mails are')} waiting for you</a>${waiting.earlier > 0 && `, ${number(waiting.earlier)} of them from before these days`}.</p>`,
	]}</section><section class="card"><ul class="figures">${[
		figure(secondsToReply ? duration(secondsToReply.median) : '–', 'Usual time to reply'),
		figure(number(usage.inputTokens + usage.outputTokens), 'AI tokens for replies'),
	]}</ul></section>`;
}

export async function activityView(visit: Visit): Promise<View> {
	const { run, timeZone } = visit;
	const offset = part.offsetOf(visit);
	const found = await concerns(run);
	const pause = found.find(({ cause }) => cause in PAUSES);
	const troubled = (await troubledReplies(run, timeZone)).map(
		(reply) =>
			markup`<section class="card alarm"><div><h2>${reply.row.state === 'uncertain' ? 'Did this reply go out?' : 'A reply was changed on its way'}</h2><p class="small">To <a href="${link({ mail: reply.row.message })}"><bdi>${part.nameOf(reply.entry)}</bdi></a>, ${part.when(visit, reply.row.claimed_at)}</p></div>${remedy(visit, reply)}</section>`,
	);
	const { replies, hasMore } = await listReplies(run, offset, timeZone);
	const rows = replies.map(
		(reply) =>
			markup`${part.mailRow(visit, reply.entry, reply.row.claimed_at, replyTags(reply))}${reply.facts.length > 0 && markup`<div class="under">${factsUsed(reply)}</div>`}`,
	);
	const body = [
		heading('Activity'),
		!offset && [
			await sending(visit, pause),
			troubled,
			found
				.filter((it) => it !== pause && it.cause !== 'uncertain' && it.cause !== 'differs')
				.map((it) => alarm(visit, it, !!pause)),
			await figures(visit),
		],
		rows.length > 0 && markup`<h2>Replies</h2>${part.list(rows)}`,
		part.pager(visit, REPLIES_PER_PAGE, hasMore),
		markup`<div class="buttons"><a class="button" href="?view=decisions">Who decided what</a></div>`,
		(await findChain(run.store, run.mailbox))?.keepsMail &&
			note(
				'',
				"n8n keeps a copy of every mail, since it saves this workflow's executions. That can be switched off in the workflow's settings.",
			),
	];
	return { tab: 'activity', title: 'Activity', body: markup`${body}` };
}

export async function decisionsView(visit: Visit): Promise<View> {
	const { store, mailbox } = visit.run;
	const before = numberIn(visit.query, 'before') || undefined;
	const { rows, next } = await rowsByPeople(store.sql, mailbox, {
		before,
		limit: DECISIONS_PER_PAGE,
	});
	const items = rows.map(({ reviewer, deed, times, at, message }) => {
		const words = markup`<div class="grow"><b>${personOf(visit, reviewer)}</b> ${wordsOfDeed(deed, times)}<p class="small">${part.when(visit, at)}</p></div>`;
		return message
			? markup`<a href="${link({ mail: message })}">${words}<span class="quiet" aria-hidden="true">›</span></a>`
			: markup`<div>${words}</div>`;
	});
	const body = [
		part.back('?view=activity', 'Activity'),
		heading('Who decided what', 'From the audit trail, the latest first.'),
		items.length > 0 && part.list(items),
		next &&
			markup`<div class="buttons"><a class="button" href="${link({ view: 'decisions', before: next })}">Earlier</a></div>`,
		more(
			'How an exported trail names these people',
			part.points(visit.names.map((name) => `${name}: ${pseudonymOf(store, name)}`)),
		),
	];
	return { tab: 'activity', title: 'Who decided what', body: markup`${body}` };
}
