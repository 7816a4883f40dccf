import { readMail, type ReadOptions } from '../../src/mail';
import { REPLY_MARKER_HEADER } from '../../src/mail/message';
import { message, multipart, part, type Fields } from './messages';

const reasonOf = async (raw: Buffer, options?: ReadOptions) =>
	(await readMail(raw, options)).notice?.reason ?? null;

const OWN = { ownAddresses: ['Help@example.org'] };
const STATUS = part('message/delivery-status', 'Final-Recipient: rfc822; bo@example.net');
const REFUSAL = 'bo@example.net: 550 5.1.1 User unknown';
const THREADED = { 'In-Reply-To': '<1@example.org>' };

test.each<[string, Fields, string?]>([
	['bounce', { From: 'MAILER-DAEMON@mx.example.net' }],
	['bounce', { From: 'MAILER-DAEMON' }],
	['bounce', { From: 'Mail Delivery Subsystem <relay@example.net>' }],
	['bounce', { 'Return-Path': '<>' }],
	['bounce', { 'X-Failed-Recipients': 'bo@example.net' }],
	['bounce', { From: 'postmaster@example.net', Subject: 'Unzustellbar: Lampe' }],
	['bounce', { From: 'admin@example.net', Subject: 'Undeliverable: Lamp' }, REFUSAL],
	['feedbackReport', { Subject: 'Report Domain: example.org Submitter: example.net Report-ID: 7' }],
	['autoReply', { 'Auto-Submitted': 'Auto-Replied (vacation)', 'Return-Path': '<>' }],
	['autoReply', { 'Auto-Submitted': 'auto-generated' }],
	['autoReply', { 'X-Autoreply': 'yes', Precedence: 'bulk' }],
	['autoReply', { Precedence: 'auto_reply' }],
	['autoReply', { 'X-Auto-Response-Suppress': 'All' }],
	['autoReply', { Subject: 'Réponse automatique : Lampe' }],
	['autoReply', { Subject: 'Out of Office Re: Lamp' }],
	['autoReply', { Subject: 'Afwezig: Lamp', ...THREADED }],
	['autoReply', { Subject: 'Out of office' }, 'I am away and will reply on Monday.'],
	['autoReply', { Subject: 'Re: Lamp' }, 'This is an automated response. We have your mail.'],
	['bulk', { 'List-Unsubscribe': '<mailto:leave@example.net>' }],
	['bulk', { Precedence: 'Bulk' }],
	['noReplySender', { From: 'do_not_reply@example.net' }],
	['noReplySender', { From: 'shop-no-reply+7@example.net' }],
	['noReplySender', { From: 'news@noreply.example.net' }],
	['noReplySender', { From: 'noreply@example.net', 'Reply-To': 'support@example.net' }],
	['noReplySender', { From: 'noreply@example.net', 'Reply-To': 'help@example.org' }],
	['ownMail', { From: 'help@EXAMPLE.org' }],
	['ownMail', { [REPLY_MARKER_HEADER]: 'r1', 'Auto-Submitted': 'auto-replied' }],
])('%s: %j', async (reason, fields, body = 'Hello.') => {
	expect(await reasonOf(message(body, fields), OWN)).toBe(reason);
});

test.each([
	['bounce', 'report; report-type=delivery-status', STATUS],
	['bounce', 'mixed', STATUS],
	['feedbackReport', 'report; report-type="feedback-report"', part('message/feedback-report', '')],
	['feedbackReport', 'mixed', part('message/rfc822', 'X-HmXmrOriginalRecipient: bo@example.net')],
	['autoReply', 'report; report-type=disposition-notification', part('text/plain', 'Read.')],
])('%s by its structure: multipart/%s', async (reason, subtype, report) => {
	expect(await reasonOf(multipart(subtype, [part('text/plain', 'See below.'), report]))).toBe(
		reason,
	);
});

test.each<[Fields, string?]>([
	[{ Subject: 'Delivery failed' }, 'My parcel could not be delivered. Please try again.'],
	[{ Subject: 'Undeliverable: my order' }, `I wrote to your colleague and got:\n${REFUSAL}`],
	[{ From: 'admin@example.net', Subject: 'Delivery failure' }, 'Our parcel was not delivered.'],
	[{ From: 'Ana Silva', Subject: 'Failed delivery' }, 'The parcel was not delivered.'],
	[{ From: 'postmaster@example.net' }, 'Do you sell lamps?'],
	[{ From: 'noreen.plyler@example.com' }],
	[{ From: 'bruno.reply@example.com' }],
	[{ From: 'noreplyn@example.com' }],
	[{ From: 'Matt Daemon <m.daemon@example.com>' }],
	[{ From: 'postmasterson@example.com', Subject: 'Delivery failed' }],
	[{ From: 'bounce.castles@example.com', Subject: 'Delivery failed' }],
	[{ From: '"help@example.org" <ana@example.com>' }],
	[{ Subject: 'Out of office next week' }, 'I am out of the office. Please hold my parcel.'],
	[{ Subject: 'Out of office' }, 'I am away until Monday. Please deliver next door.'],
	[{ Subject: 'Vacation - hold my box', ...THREADED }, 'Please skip next week.'],
	[{ Subject: 'Auto-reply: setting it up' }, 'Where do I switch it on?'],
	[{ Subject: 'Automatic reply does not work' }],
	[{ Subject: 'Re: Automatic reply: Lamp', ...THREADED }],
	[{ 'Auto-Submitted': 'no' }],
	[{ 'X-Auto-Response-Suppress': 'DR, OOF, AutoReply' }],
	[{ From: 'noreply@example.org', 'Reply-To': 'ana@example.com', Subject: 'Not delivered' }],
	[{ From: 'help@example.org', 'Reply-To': 'ana@example.com' }],
])('a person: %j', async (fields, body = 'Hello.') => {
	expect(await reasonOf(message(body, fields), OWN)).toBeNull();
});

test('a person who forwards or attaches a bounce is a person', async () => {
	const question = part('text/plain', 'Why did this come back?');
	const bounce = multipart('report', [STATUS], { From: 'mailer-daemon@example.net' }).toString();
	const attached = part('message/rfc822', bounce.replaceAll('edge', 'inner'));

	expect(await reasonOf(multipart('mixed', [question, attached]))).toBeNull();
	expect(
		await reasonOf(multipart('mixed', [question, STATUS], { Subject: 'Fwd: Failure' })),
	).toBeNull();
});

test('a newsletter with a Reply-To is no web form', async () => {
	const fields = { From: 'noreply@example.net', 'Reply-To': 'bo@example.net', Precedence: 'bulk' };
	expect(await reasonOf(message('Sale!', fields))).toBe('bulk');
});

test('a reason that is switched off does not come back under another name', async () => {
	const fields = { From: 'mailer-daemon@example.net', 'Auto-Submitted': 'auto-replied' };
	expect(await reasonOf(message(REFUSAL, fields), { ignoredNotices: ['bounce'] })).toBeNull();
});

test('with bulk switched off, a no-reply sender is still one', async () => {
	const raw = message('Sale!', { From: 'noreply@example.net', Precedence: 'bulk' });
	expect(await reasonOf(raw, { ignoredNotices: ['bulk'] })).toBe('noReplySender');
});

describe('people that the owner names', () => {
	const list = { 'List-Id': 'Help <help.example.org>', 'List-Post': '<mailto:help@example.org>' };

	test.each(['help.example.org', '<HELP.example.org>', 'help@example.org', '@example.com'])(
		'%s lets list mail through',
		async (name) => {
			expect(await reasonOf(message('Hello.', list), { people: [name] })).toBeNull();
		},
	);

	test('a name matches whole', async () => {
		const people = ['example.org', '@ample.com', 'na@example.com', ''];
		expect(await reasonOf(message('Hello.', list), { people })).toBe('bulk');
	});

	test('their absence notes stay notices', async () => {
		const raw = message('Away.', { ...list, 'Auto-Submitted': 'auto-replied' });
		expect(await reasonOf(raw, { people: ['help.example.org', '@example.com'] })).toBe('autoReply');
	});
});
