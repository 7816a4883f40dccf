import { denial } from '../../account/grants';
import { type OpenMail, openMail, type Proposed, type SentReply } from '../../flows/desk/mail';
import { hasPersonsReply } from '../../ledger/messages';
import { isOpen, mayHaveLeft } from '../../ledger/replies';
import type { Address } from '../../mail/message';
import { REASONS, type Rule } from '../../reply/reasons';
import { counted, type Html, markup } from '../../report/html';
import { link } from '../http';
import { asked, typed, type View, type Visit } from '../visit';
import * as part from './parts';
import { button, type Content, form, more, note, points, text, when } from './parts';
import { factsUsed, personOf, remedy, replyTags } from './reply';
import { hasWords, whyOf, wordsOfDeed } from './words';

const PROPOSED: Record<Proposed['kind'], string> = {
	own: 'This text was approved earlier, but has not been sent.',
	approved: 'This reply passed the checks, but has not been sent.',
	suggestion: 'This is only a suggestion. Read it before you send it.',
};

const addresses = (all: Address[]): string => all.map(({ address }) => address).join(', ');

function details(rows: Record<string, Content>): Html {
	const shown = Object.entries(rows).filter(([, value]) => value);
	return markup`<dl>${shown.map(([name, value]) => markup`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

function letter(visit: Visit, open: OpenMail): Html {
	const { mail, files, message, writer } = open;
	const downloads = files.map(
		({ name, content }, at) =>
			markup`<a class="button" href="${link({ mail: message.id, file: at + 1 })}">${part.icon('file')}<bdi class="cut">${name}</bdi><span class="small">${part.number(Math.ceil(content.length / 1000))}&nbsp;kB</span></a>`,
	);
	const content = mail
		? [
				mail.text.trim()
					? text(mail.text.trim())
					: markup`<p class="quiet">It has no text that can be shown here.</p>`,
				downloads.length > 0 && markup`<div class="buttons">${downloads}</div>`,
				more(
					mail.fullText === mail.text ? 'Details' : 'Details and earlier messages',
					[
						details({
							From: mail.from.address,
							'Reply to': addresses(mail.replyTo),
							To: addresses(mail.to),
							Cc: addresses(mail.cc),
						}),
						mail.fullText !== mail.text &&
							markup`<blockquote class="small">${text(mail.fullText)}</blockquote>`,
					],
					mail.questionInQuote,
				),
			]
		: note(
				'',
				'This mail cannot be shown. It has been moved or deleted, or the mailbox cannot be reached just now.',
			);
	return markup`<article class="card"><div class="row">${part.avatar(open)}<div class="grow"><b><bdi>${part.nameOf(open)}</bdi></b><p class="small">${writer.name && writer.address}${mail && writer !== mail.from && ` by way of ${mail.from.address}`}</p><p class="small">${when(visit, message.arrived_at)}</p></div></div>${content}</article>`;
}

function sentCard(visit: Visit, reply: SentReply): Html {
	const { row, text: sent } = reply;
	return markup`<article class="card"><div><h2>${row.state === 'sent' ? 'Sent to them' : 'Reply'}</h2><p class="small">${when(visit, row.claimed_at)}</p>${replyTags(reply)}</div>${[
		sent
			? text(sent.reply.body)
			: markup`<p class="quiet">Its text is no longer kept here. Your Sent folder has it.</p>`,
		factsUsed(reply),
		remedy(visit, reply),
	]}</article>`;
}

function whyNote(open: OpenMail): Html {
	const { message, decision, replies } = open;
	const { open: asks = [], reasons = [] } = decision?.text?.held ?? {};
	const rule = decision?.reasons[0] as Rule;
	const isRefused = replies.some(({ row }) => row.state === 'rejected');
	// The builder's words are offered where they say more than the first line does.
	const isSaid = (words: string): boolean =>
		asks.some((ask) => words.includes(ask)) || (hasWords(rule) && words === REASONS[rule]);
	const extra = [...reasons.filter((it) => !isSaid(it)), message.fault].filter(Boolean);
	const fact = link({ view: 'fact', for: message.id });
	return note(message.outcome === 'drafted' && message.route === 'answer' ? 'good' : 'warn', [
		markup`<p>Why it waits: <b>${isRefused ? 'The mail server refused the reply' : whyOf(open)}.</b>${asks.length > 0 && ' Still open:'}</p>`,
		asks.length > 0 && points(asks),
		open.isAcknowledged &&
			markup`<p>They have had your automatic note that their mail has arrived.</p>`,
		message.reasons === 'notCovered' && markup`<p><a href="${fact}">Add the missing fact</a></p>`,
		extra.length > 0 && more('More about why', points(extra)),
	]);
}

function replyForm(
	visit: Visit,
	{ message, mail, threads, proposed, decision }: OpenMail,
): Content {
	const { permissions, from } = visit.run.account;
	const [first] = threads;
	if (!first)
		return note(
			'',
			'This mail has no address that can be answered from here. Please use your mail program.',
		);
	const chosen = typed(visit, 'to') || first.to;
	const recipients = threads.map(
		({ to }) =>
			markup`<label class="tick"><input type="radio" name="to" value="${to}"${to === chosen && ' checked'}>${to}</label>`,
	);
	const { cc = [], bcc = [], files = [] } = decision?.text?.extras ?? {};
	const denied = denial(permissions, 'sendReply.live');
	const isTyped = visit.form.has('text');
	return form(visit, 'card', [
		markup`<h2>Your reply</h2>`,
		threads.length > 1
			? markup`<fieldset><legend>Send it to</legend>${recipients}</fieldset>`
			: markup`<input type="hidden" name="to" value="${first.to}">`,
		details({
			To: threads.length === 1 && first.to,
			From: (first.from ?? from).address,
			Copies: [...cc, ...bcc].join(', '),
			Files: files.flatMap(({ name, cid }) => (cid ? [] : name)).join(', '),
		}),
		proposed?.isStale &&
			note(
				'warn',
				'This text may be out of date: the day or your facts have changed since it was written.',
			),
		proposed && !isTyped && markup`<p class="small">${PROPOSED[proposed.kind]}</p>`,
		part.textarea(
			isTyped ? typed(visit, 'text') : (proposed?.text ?? ''),
			markup`class="tall" rows="10" aria-label="Your reply" placeholder="It goes out just as you write it, so add your greeting and your name."`,
		),
		mail &&
			visit.model &&
			markup`<label class="tick"><input type="checkbox" name="learn"${visit.form.has('learn') && ' checked'}><span>Suggest a fact from this answer<span class="small">You check it before anyone else is told.</span></span></label>`,
		denied && note('warn', `Replies cannot be sent from here yet. ${denied.message}`),
		markup`<div class="buttons">${button(`send:${message.id}`, 'Send reply', 'main')}</div>`,
	]);
}

function choices(visit: Visit, { message, mail, mayBeForm }: OpenMail): Content {
	const { id, notice } = message;
	return [
		form(visit, 'buttons', [
			button(`dismiss:${id}`, 'Dismiss'),
			!notice && button(`retry:${id}`, 'Try an automatic reply'),
		]),
		mayBeForm &&
			form(
				visit,
				'card',
				markup`<h2>Is this your own web form?</h2><p>It came from <b>${mail?.from.address}</b>, and asks for the reply at another address. If that is the form on your site, its mail can be answered automatically.</p><div class="buttons">${button(`listForm:${id}`, 'Yes, this is my form')}</div>`,
			),
	];
}

/** For a mail that does not wait. */
function standing(visit: Visit, open: OpenMail): Content {
	const { id, state, outcome, notice, route } = open.message;
	if (outcome === 'answered' || notice === 'alreadyAnswered')
		return note('good', 'This mail was answered from a mail program.');
	if (state === 'deferred' || (hasPersonsReply(open.message) && state === 'running'))
		return note('', [
			markup`<p><b>A reply is approved, and waits to go out.</b></p>`,
			open.proposed && text(open.proposed.text),
		]);
	if (open.replies.some(({ row }) => mayHaveLeft(row) && row.route === 'answer')) return null;
	if (state === 'running' || state === 'pending') return note('', 'This mail is being read.');
	if (state !== 'dismissed' && !notice && route !== 'none')
		return note('', 'This mail has had no reply.');
	return form(
		visit,
		'card',
		markup`<p><b>Set aside.</b> ${whyOf(open)}.</p><div class="buttons">${button(`bringBack:${id}`, 'Bring it back', 'main')}</div>`,
	);
}

export async function mailView(visit: Visit): Promise<View> {
	const open = await openMail(visit.run, asked(visit, 'mail'), visit.timeZone);
	const { replies, others, deeds, threads } = open;
	const isYours = open.waits && !replies.some(({ row }) => isOpen(row));
	const unsent = !(isYours && threads.length) && typed(visit, 'text');
	const later = others.filter(({ message }) => message.arrived_at > open.message.arrived_at).length;
	const body = [
		part.back('?', 'Waiting'),
		part.heading(part.subjectOf(open)),
		unsent && part.field('What you typed is kept', '', part.textarea(unsent, markup`readonly`)),
		letter(visit, open),
		replies.map((reply) => sentCard(visit, reply)),
		isYours
			? [
					whyNote(open),
					later > 0 &&
						note(
							'',
							markup`<p>They have sent <a href="#others">${counted(later, 'more mail')}</a> since.</p>`,
						),
					replyForm(visit, open),
					choices(visit, open),
				]
			: standing(visit, open),
		others.length > 0 &&
			markup`<h2 id="others">Their other mail</h2>${part.list(others.map((it) => part.mailRow(visit, it, it.message.arrived_at, it.message.waiting_since !== null && part.tag('', 'Waiting'))))}`,
		deeds.length > 0 &&
			markup`<h2>Who did what</h2><ul class="small">${deeds.map(({ reviewer, deed, times, at }) => markup`<li>${personOf(visit, reviewer)} ${wordsOfDeed(deed, times)} · ${when(visit, at)}</li>`)}</ul>`,
	];
	// A title is kept in the browser's history, so it has nothing of the mail.
	return { tab: 'waiting', title: 'Mail', body: markup`${body}` };
}
