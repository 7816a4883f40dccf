import { simpleParser } from 'mailparser';
import { addFooter, buildMessage, rewriteLinks } from '../../testkit';

test('a footer reaches both versions of the text, and no attachment', async () => {
	const attachments = [{ name: 'a.txt', type: 'text/plain', content: 'Kept' }];
	const raw = buildMessage({ text: 'Grüße', html: '<p>Grüße</p>', attachments });

	const mail = await simpleParser(addFooter('Scanned.')(raw));

	expect(mail.text).toBe('Grüße\nScanned.\n');
	expect(mail.html).toBe('<p>Grüße</p>\nScanned.\n');
	expect(String(mail.attachments[0].content)).toBe('Kept');
});

test('a link is rewritten even where quoted-printable broke it in two', async () => {
	const headers = { 'Content-Transfer-Encoding': 'quoted-printable' };
	const raw = buildMessage({ text: 'See https://exam=\nple.org/a.', headers });

	const mail = await simpleParser(rewriteLinks('https://t.example/')(raw));

	expect(mail.text).toBe('See https://t.example/https%3A%2F%2Fexample.org%2Fa.\n');
});
