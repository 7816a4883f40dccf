import { accountFrom } from '../../src/account/from-credential';
import { SmtpSession } from '../../src/smtp/session';
import { mailboxCredential, type MockSmtp, question, startMockSmtp } from '../../testkit';

const [CUSTOMER, CC, BCC] = ['c1@example.com', 'cc@example.org', 'bcc@example.org'];
let smtp: MockSmtp;
beforeEach(async () => void (smtp = await startMockSmtp()));
afterEach(() => smtp.close());

async function submit() {
	const fields = mailboxCredential({ imap: smtp, smtp });
	const session = await SmtpSession.open(accountFrom({ name: 'Support', fields }).smtp);
	const copies = [CC, CUSTOMER, BCC];
	const message = {
		raw: question(1),
		messageId: '',
		from: 'help@example.org',
		to: CUSTOMER,
		copies,
	};
	return await session
		.submit(message, BCC, performance.now() + 10_000)
		.finally(() => session.close());
}

test('each copy is offered once, after the customer', async () => {
	expect(await submit()).toMatchObject({ status: 'accepted', witnessed: true, refusedCopies: [] });
	expect(smtp.messages).toMatchObject([{ to: [CUSTOMER, BCC, CC] }]);
});

test.each([450, 550])('a copy that is refused with %i does not stop the reply', async (refuse) => {
	smtp.fault('RCPT', { refuse, match: /^cc@/ });

	expect(await submit()).toMatchObject({ status: 'accepted', refusedCopies: [CC] });
	expect(smtp.messages).toMatchObject([{ to: [CUSTOMER, BCC] }]);
});

test('no copy goes when the customer is refused', async () => {
	smtp.fault('RCPT', { refuse: 550, match: CUSTOMER });

	expect(await submit()).toMatchObject({ status: 'rejected', cause: 'message' });
	expect(smtp.messages).toEqual([]);
});
