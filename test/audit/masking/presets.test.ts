import { simpleParser } from 'mailparser';
import { maskItem } from '../../../src/audit/masking/mask-item';
import { PRESETS, presetFields } from '../../../src/audit/masking/presets';

const FROM = 'Canary Bird <canary@example.com>';
const SUBJECT = 'Call 202-555-0143';
const BODY = 'canary body';
const DATE = 'Fri, 25 Dec 2026 11:16:47 +0000';
const RAW = `From: ${FROM}\r\nTo: help@example.org\r\nSubject: ${SUBJECT}\r\nMessage-ID: <canary@example.com>\r\n\r\n${BODY}`;
const graphAddress = { emailAddress: { name: 'Canary Bird', address: 'canary@example.com' } };

function mask(preset, item) {
	const masked = maskItem(item, presetFields(preset, { subject: true }));
	expect(JSON.stringify(masked)).not.toMatch(/canary/i);
	return masked;
}

test('our own item', () => {
	const item = {
		mail: {
			uid: 4,
			from: { address: 'canary@example.com', name: 'Canary Bird' },
			to: [{ address: 'help@example.org' }],
			subject: SUBJECT,
			messageId: '<canary@example.com>',
			text: BODY,
			notice: null,
			attachments: [{ name: 'canary.pdf', contentType: 'canary/pdf', size: 9 }],
		},
		gate: { verdict: 'held', rules: ['uncited'], to: 'canary@example.com', body: BODY },
		output: BODY,
	};
	expect(mask('safeReply', item)).toEqual({
		mail: {
			uid: 4,
			from: { address: 'c***@example.com' },
			to: { address: ['h***@example.org'] },
			subject: 'Call [phone]',
			textBytes: 11,
			attachments: { size: [9] },
		},
		gate: { verdict: 'held', rules: ['uncited'], to: 'c***@example.com', bodyBytes: 11 },
	});
});

test('IMAP, Simple and Raw', () => {
	const metadata = { 'reply-to': FROM, 'return-path': FROM };
	const item = { textPlain: BODY, textHtml: '', metadata, attributes: { uid: 4 } };
	expect(mask('imap', { ...item, from: FROM, subject: SUBJECT, date: DATE })).toEqual({
		uid: 4,
		date: DATE,
		from: 'c***@example.com',
		replyTo: 'c***@example.com',
		subject: 'Call [phone]',
		textBytes: 11,
		htmlBytes: 0,
	});
	expect(mask('imap', { raw: BODY })).toEqual({ rawBytes: 11 });
});

test.each(['imap', 'gmail'])('%s, as mailparser resolves it', async (preset) => {
	expect(mask(preset, await simpleParser(RAW))).toEqual({
		from: 'c***@example.com',
		to: 'h***@example.org',
		subject: 'Call [phone]',
		textBytes: 11,
	});
});

test('Gmail, simplified', () => {
	const labels = [{ id: 'Label_1', name: 'Canary' }];
	expect(mask('gmail', { id: '18c', snippet: BODY, labels, From: FROM, Subject: SUBJECT })).toEqual(
		{
			id: '18c',
			labelIds: ['Label_1'],
			from: 'c***@example.com',
			subject: 'Call [phone]',
		},
	);
});

test('Outlook, simplified and raw', () => {
	const masked = { id: 'AAMk', from: 'c***@example.com', to: ['c***@example.com'] };
	const simple = { from: 'canary@example.com', to: ['canary@example.com'], categories: ['Canary'] };
	const raw = { from: graphAddress, toRecipients: [graphAddress], body: { content: BODY } };
	expect(mask('outlook', { id: 'AAMk', bodyPreview: BODY, ...simple })).toEqual(masked);
	expect(mask('outlook', { id: 'AAMk', bodyPreview: BODY, ...raw })).toEqual({
		...masked,
		bodyBytes: 11,
	});
});

test('Send Email, sent and failed', () => {
	const to = ['canary@example.com'];
	const sent = { accepted: to, rejected: [], envelope: { from: 'help@example.org', to } };
	expect(mask('sendEmail', { ...sent, response: '250 <canary@example.com> ok' })).toEqual({
		from: 'h***@example.org',
		to: ['c***@example.com'],
		accepted: ['c***@example.com'],
		rejected: [],
		response: '250 <[address]> ok',
	});
	expect(mask('sendEmail', { error: '550 canary@example.com unknown' })).toEqual({
		error: '550 [address] unknown',
	});
});

test.each(Object.keys(PRESETS))('%s can leave the subject out', (preset) => {
	const subject = 'A diagnosis';
	const item = { subject, Subject: subject, mail: { subject }, gate: { subject } };
	expect(maskItem(item, presetFields(preset, { subject: false }))).toEqual({});
});

test('an unknown preset is refused, with the known ones', () => {
	expect(() => presetFields('toString', { subject: true })).toThrow('safeReply, imap');
});
