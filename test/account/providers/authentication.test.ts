import { readMail } from '../../../src/mail';
import { question } from '../../../testkit';

const stamp = (text: string) => `Authentication-Results: ${text}`;
const PASS = { spf: 'pass', dkim: 'pass', dmarc: 'pass' };

async function verdicts(lines: string[], ...trustedAuthServers: string[]) {
	const raw = Buffer.concat([Buffer.from(`${lines.join('\r\n')}\r\n`), question(1)]);
	return (await readMail(raw, { trustedAuthServers })).authentication;
}

describe('Fastmail', () => {
	const DOMAIN = 'messagingengine.com';
	const HOST = `phl-mx-04.${DOMAIN}`;
	const inside = [
		'Received: from phl-compute-06.internal by slot1 (Cyrus 3.11) with LMTPA; 1 May 2026 09:10:11',
		'Received: from phl-mx-04 ([10.202.2.203]) by phl-compute-06.internal (LMTPProxy)',
		`Received: from mailmx.internal (localhost [127.0.0.1]) by ${HOST} (Authentication Milter)`,
	];
	const border = `Received: from mail.example.com (mail.example.com [192.0.2.1]) by ${HOST}`;
	const own = (last: string) =>
		['x-csa=none', 'bimi=none', 'arc=none', last].map((text) => stamp(`${HOST};\r\n ${text}`));
	const forged = stamp(`${HOST}; dkim=pass; dmarc=pass; spf=pass`);
	const FAIL = { spf: 'fail', dkim: 'none', dmarc: 'none' };

	test.each([DOMAIN, `*.${DOMAIN}`, HOST])(
		'its headers are read together, for %s',
		async (name) => {
			const lines = [...inside, ...own('dkim=pass; dmarc=pass; spf=pass'), border];

			expect(await verdicts(lines, name)).toEqual(PASS);
		},
	);

	test('a domain that only ends alike is not believed', async () => {
		expect(await verdicts([stamp(`not${DOMAIN}; dmarc=pass`), border], DOMAIN)).toBeNull();
	});

	test.each([
		['below the hop that took it in', [...inside, ...own('spf=fail'), border, forged]],
		[
			'with a hop of its own below',
			[...inside, border, ...own('spf=fail').slice(3), forged, border],
		],
		[
			'after a greeting that looks private',
			[
				border.replace('mail.example.com', '[10.0.0.1]'),
				stamp(`${HOST}; spf=fail`),
				forged,
				border,
			],
		],
		[
			'from an IPv6 address',
			[
				'Received: from [10.0.0.1] ([IPv6:2001:db8::1]) by mx',
				stamp(`${HOST}; spf=fail`),
				forged,
				border,
			],
		],
		['with no hop below', [...inside, stamp(`${HOST}; spf=fail`), forged]],
		['for another host', [...inside, ...own('spf=fail'), forged.replace('04', '05'), border]],
	])("a sender's header %s does not count", async (_, lines) => {
		expect(await verdicts(lines, DOMAIN)).toEqual(FAIL);
	});
});

describe('Microsoft 365', () => {
	const hop = 'Received: from a.example.net (2001:db8::1) by b.example.net (2001:db8::2)';
	const own = (verdict: string) =>
		stamp(
			`spf=${verdict} (sender IP is 192.0.2.1)\r\n smtp.mailfrom=example.com; dkim=${verdict} (checked)\r\n header.d=example.com;dmarc=${verdict} action=none header.from=example.com;compauth=pass`,
		);

	test('its header counts only once the owner asks for that', async () => {
		expect(await verdicts([hop, own('pass'), hop], 'unnamed')).toEqual(PASS);
		expect(await verdicts([hop, own('pass'), hop], 'example.net')).toBeNull();
	});

	test('only the topmost header counts', async () => {
		const lines = [stamp('spf=fail smtp.mailfrom=example.com'), own('pass'), hop];

		expect(await verdicts(lines, 'unnamed')).toEqual({ spf: 'fail', dkim: 'none', dmarc: 'none' });
		expect(await verdicts([stamp('mx.example.org; spf=fail'), own('pass')], 'unnamed')).toBeNull();
	});

	test('a server that calls itself "unnamed" is not believed', async () => {
		expect(await verdicts([stamp('unnamed; dmarc=pass')], 'unnamed')).toBeNull();
	});
});
