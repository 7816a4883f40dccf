import { readMail } from '../../src/mail';
import { message } from './messages';

const RECEIVED = 'Received: from relay.example.com by mx.example.org';
const stamp = (text: string) => `Authentication-Results: ${text}`;

async function verdicts(lines: string[], trustedAuthServers = ['MX.example.org']) {
	const raw = Buffer.concat([Buffer.from(`${lines.join('\r\n')}\r\n`), message('Hello.')]);
	return (await readMail(raw, { trustedAuthServers })).authentication;
}

test("a named server's verdicts are passed on", async () => {
	const header = stamp(
		'mx.example.org 1;\r\n dkim=fail; dkim=pass header.d=example.com;\r\n SPF=SoftFail',
	);
	expect(await verdicts([header])).toEqual({ spf: 'softfail', dkim: 'pass', dmarc: 'none' });
});

test('no other server is believed', async () => {
	expect(await verdicts([stamp('mx.example.org; dmarc=pass')], [])).toBeNull();
	expect(await verdicts([stamp('mx.example.org.example.net; dmarc=pass')])).toBeNull();
	expect(await verdicts([stamp('(mx.example.org) example.net; dmarc=pass')])).toBeNull();
});

test('the headers of several filters on top are read together', async () => {
	const lines = [stamp('mx.example.org; dmarc=pass'), stamp('mx.example.org; spf=pass'), RECEIVED];
	expect(await verdicts(lines)).toEqual({ spf: 'pass', dkim: 'none', dmarc: 'pass' });
});

test("a header that the sender added does not complete the server's", async () => {
	const [real, forged] = [stamp('mx.example.org; spf=fail'), stamp('mx.example.org; dmarc=pass')];
	const expected = { spf: 'fail', dkim: 'none', dmarc: 'none' };
	expect(await verdicts([real, RECEIVED, forged])).toEqual(expected);
	expect(await verdicts([RECEIVED, real, forged, RECEIVED])).toEqual(expected);
});

test('a verdict in a comment or a quoted string is none', async () => {
	const header = stamp(
		'mx.example.org; spf=fail (a; dkim=pass) smtp.mailfrom="b; dmarc=pass"@example.com',
	);
	expect(await verdicts([header])).toEqual({ spf: 'fail', dkim: 'none', dmarc: 'none' });
});
