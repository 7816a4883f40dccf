import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { accountFrom } from '../../../src/account/from-credential';
import { MINUTE } from '../../../src/duration';
import { factId } from '../../../src/facts/fact';
import {
	addFact,
	approveProposals,
	editFact,
	refuseProposals,
	removeSource,
	retireFacts,
} from '../../../src/flows/facts/decide';
import { continueImport, startImport } from '../../../src/flows/facts/import';
import { proposeFromAnswer } from '../../../src/flows/facts/learn';
import { rewordFacts } from '../../../src/flows/facts/reword';
import {
	exportFacts,
	listFacts,
	listLeftOut,
	listProposals,
	listSources,
	viewFact,
} from '../../../src/flows/facts/views';
import { type MailboxRun, onMailbox } from '../../../src/flows/run';
import { ModelOutage, ModelRefusal } from '../../../src/model/model';
import { approvedSheet } from '../../../src/store/facts';
import { openStore } from '../../../src/store/open';
import { storeSettings } from '../../../src/store/settings';
import { mailboxCredential } from '../../../testkit/mailbox-credential';
import { answering, echo } from '../../authoring/models';

const [BIKE, LOCK, HOURS] = ['A bike costs $5 a day.', 'A lock costs $1.', 'We open at 9am.'];
const DEARER = BIKE.replace('$5', '$6');
const NOTES = [BIKE, LOCK, HOURS].join('\n');
const LONG = Array.from({ length: 200 }, (_, at) => `Bike ${at} is red.`).join('\n');
const imap = { host: '127.0.0.1', port: 1, security: 'none' } as never;

let folder: string;
let now = Date.UTC(2026, 3, 14);
let mailboxes = 0;
/** Two processes on one store. */
let stores: MailboxRun['store'][];
let run: MailboxRun;
let other: MailboxRun;

function newMailbox(grants = ['read', 'review']) {
	const fields = mailboxCredential({ imap }, { user: `help${++mailboxes}@example.org`, grants });
	const account = accountFrom({ name: 'Shop', fields });
	return stores.map((store) => onMailbox({ store, actor: {} }, account));
}

beforeAll(async () => {
	folder = fs.mkdtempSync(path.join(os.tmpdir(), 'safe-reply-facts-'));
	const open = () => openStore(storeSettings({ SAFE_REPLY_FOLDER: folder }), { clock: () => now });
	stores = [await open(), await open()];
});
beforeEach(() => void ([run, other] = newMailbox()));
afterAll(async () => {
	await Promise.all(stores.map((it) => it.close()));
	fs.rmSync(folder, { recursive: true });
});

const sheet = (on = run, today = '2026-04-14') => approvedSheet(on.store, on.mailbox, today);
const inUse = async (on = run, today?: string) =>
	(await sheet(on, today)).facts.map(({ text }) => text).sort();
const waiting = async () =>
	(await listProposals(run)).items.map(({ status, text, old }) => [status, text, old?.text]);
const idOf = async (text: string) =>
	[...(await listProposals(run)).items, ...(await listFacts(run)).items].find(
		(it) => it.text === text,
	)!.id;

async function imported(content: string, model = echo, on = run) {
	const { id } = await startImport(on, { content, name: 'Notes' });
	return await continueImport(on, id, model);
}

async function approveAll(source: string, on = run) {
	return await approveProposals(on, 'Ada', { source, seen: (await listProposals(on)).seen });
}

const approved = async (content = NOTES, model = echo) =>
	approveAll((await imported(content, model)).id);

describe('approval', () => {
	test('a proposal is in use only once a person approved it, in every process and one mailbox', async () => {
		const source = await imported(`${NOTES}\nINTERNAL: code 4471`);
		expect(source).toMatchObject({
			name: 'Notes',
			done: 1,
			parts: 1,
			leftOut: 1,
			counts: { proposed: 3 },
		});
		expect(await inUse(other)).toEqual([]);

		await approveProposals(run, 'Ada', { ids: [await idOf(BIKE)] });

		expect((await sheet(other)).facts).toEqual([
			{
				id: factId(BIKE),
				text: BIKE,
				context: 'Topic',
				line: 1,
				language: 'en',
				standsAlone: true,
			},
		]);
		expect(await viewFact(other, await idOf(BIKE))).toMatchObject({
			approvedBy: 'Ada',
			lines: [BIKE],
		});
		expect((await listLeftOut(run, source.id)).items).toEqual([
			{ text: 'INTERNAL: code 4471', why: 'internal' },
		]);
		const [stranger] = newMailbox();
		expect(await inUse(stranger)).toEqual([]);
		expect(await approveProposals(stranger, 'Eve', { ids: [await idOf(LOCK)] })).toEqual({
			decided: 0,
			skipped: 1,
		});
		await expect(listLeftOut(stranger, source.id)).rejects.toThrow(/not there/);
	});

	test('the trail has each decision, and no file of the store has a text or a name', async () => {
		await imported(NOTES);
		const ids = [await idOf(BIKE), await idOf(LOCK), await idOf(HOURS)];
		await approveProposals(run, 'Adalberta', { ids: [ids[0]] });
		await refuseProposals(run, 'Adalberta', { ids: [ids[1]] });
		await editFact(run, 'Adalberta', ids[2], { topic: 'Hours', text: 'We open at 10am.' });
		await retireFacts(run, 'Adalberta', [ids[0]]);

		const rows = await run.store.sql.all<{ outcome: string }>(
			'SELECT * FROM audit WHERE mailbox = ? ORDER BY seq',
			[run.mailbox],
		);
		expect(rows.map(({ outcome }) => outcome)).toEqual([
			'imported',
			'proposed',
			'approved',
			'refused',
			'edited',
			'retired',
		]);
		expect(await inUse()).toEqual(['We open at 10am.']);
		const files = fs
			.readdirSync(folder, { recursive: true, withFileTypes: true })
			.filter((it) => it.isFile());
		const bytes = files
			.map((it) => fs.readFileSync(path.join(it.parentPath, it.name), 'latin1'))
			.join();
		expect(bytes).toContain('CREATE TABLE facts');
		expect(bytes).not.toMatch(/bike costs|Adalberta|"Notes"/);
	});

	test('all of a source means what the person was shown, and what passed the checks', async () => {
		const wrong = {
			rows: [
				{ text: BIKE, lines: [1] },
				{ text: 'A lock costs $2.', lines: [2] },
			],
		};
		const { id: source } = await imported(`${BIKE}\n${LOCK}`, answering(wrong));
		const { seen } = await listProposals(run);
		await imported(NOTES);

		await approveProposals(run, 'Ada', { source, seen });
		await approveProposals(run, 'Ada', { ids: [await idOf('A lock costs $2.')] });

		expect(await inUse()).toEqual([BIKE]);
	});

	test('deciding needs the grant, a name and a sound fact', async () => {
		const fact = { topic: '', text: BIKE };
		await expect(addFact(newMailbox(['read'])[0], 'Ada', fact)).rejects.toThrow(/Add Review/);
		await expect(addFact(run, ' ', fact)).rejects.toThrow(/name/);
		await expect(addFact(run, 'Ada', { ...fact, link: 'javascript:x' })).rejects.toThrow(
			/no web address/,
		);
		await expect(addFact(run, 'Ada', { ...fact, validUntil: '2026-02-30' })).rejects.toThrow(
			/as 2026-12-31/,
		);
	});

	test('no node imports the decisions but the Desk', () => {
		const root = path.join(__dirname, '../../..');
		const users = ['nodes', 'src'].flatMap((top) =>
			(fs.readdirSync(path.join(root, top), { recursive: true }) as string[])
				.filter((file) => file.endsWith('.ts') && !/desk/i.test(file))
				.filter((file) =>
					/facts\/decide'/.test(fs.readFileSync(path.join(root, top, file), 'utf8')),
				),
		);

		expect(users).toEqual([]);
	});
});

describe('the sheet', () => {
	test('is the same object until what it states changes, and follows the day', async () => {
		await addFact(run, 'Ada', {
			topic: '',
			text: BIKE,
			validFrom: '2026-04-14',
			validUntil: '2026-04-15',
		});
		const first = await sheet(other);
		await imported(LOCK);

		expect(await sheet(other)).toBe(first);
		expect(await sheet(other, '2026-04-15')).toBe(first);
		expect(await inUse(other, '2026-04-16')).toEqual([]);
		expect(await inUse(other, '2026-04-13')).toEqual([]);
	});

	test('gives two facts whose ids collide an id each', async () => {
		const seen = new Map<string, string>();
		let text = '';
		for (let at = 0; !seen.has(factId((text = `Fact ${at}.`))); at++) seen.set(factId(text), text);
		for (const it of [text, seen.get(factId(text))!, text])
			await addFact(run, 'Ada', { topic: '', text: it });

		const { facts } = await sheet();

		expect([facts.length, new Set(facts.map(({ id }) => id)).size]).toEqual([2, 2]);
	});

	test('a search finds every word, whatever its case and accents', async () => {
		await approved(`${NOTES}\nThe café (upstairs) has a bike rack.`);

		expect((await listFacts(run, { query: 'BIKE cafe (up' })).total).toBe(1);
		expect(await listFacts(run, { offset: 1, limit: 1 })).toMatchObject({
			total: 4,
			items: [{ text: LOCK }],
		});
	});
});

describe('a long import', () => {
	test('keeps its finished parts through a failure, and goes on in another process', async () => {
		let calls = 0;
		const failing: typeof echo = (request) =>
			++calls === 2 ? Promise.reject(new ModelOutage('It is down.')) : echo(request);
		await expect(imported(LONG, failing)).rejects.toThrow('It is down.');
		expect(await listSources(run)).toMatchObject([
			{ done: 1, parts: 3, problem: 'It is down.', isRunning: false },
		]);

		const source = await imported(LONG, failing, other);

		expect(source).toMatchObject({ done: 3, problem: undefined, counts: { proposed: 200 } });
		expect(calls).toBe(4);
	});

	test('passes over a part that the model refuses', async () => {
		const model: typeof echo = (request) =>
			request.lines.includes('Bike 0 is red.')
				? Promise.reject(new ModelRefusal('refused', 'No.'))
				: echo(request);

		expect(await imported(LONG, model)).toMatchObject({ done: 2, parts: 3, problem: 'No.' });
	});

	test('is shared by two processes, and a part whose run died is taken over once', async () => {
		const { id } = await startImport(run, { content: LONG, name: 'Notes' });
		let wake = () => {};
		let stuck!: Promise<unknown>;
		await new Promise<void>((asked) => {
			stuck = continueImport(run, id, (request) => {
				asked();
				return new Promise((resolve) => (wake = () => resolve(echo(request))));
			});
		});

		expect(await continueImport(other, id, echo)).toMatchObject({ done: 2, isRunning: true });
		now += 2 * MINUTE;
		await continueImport(other, id, echo);
		wake();

		expect(await stuck).toMatchObject({ done: 3, counts: { proposed: 200 } });
	});
});

describe('importing again', () => {
	test('a changed line takes its fact out of use at once, and is proposed beside it', async () => {
		await approved();

		const { id } = await startImport(other, {
			content: NOTES.replace(BIKE, DEARER),
			name: 'notes',
		});
		expect(await inUse()).toEqual([LOCK, HOURS]);
		await continueImport(run, id, echo);

		expect(await waiting()).toEqual([['proposed', DEARER, BIKE]]);
		await approveAll(id);
		expect(await inUse()).toEqual([DEARER, LOCK, HOURS]);
		await imported(NOTES);
		expect(await waiting()).toEqual([['proposed', BIKE, DEARER]]);
	});

	test('a fact whose line went waits for a person, and stays once they keep it', async () => {
		await approved();

		await approved(`${BIKE}\n${HOURS}`);
		expect(await waiting()).toEqual([['stale', LOCK, undefined]]);
		await approveProposals(run, 'Ada', { ids: [await idOf(LOCK)] });
		await imported(`${HOURS}\n${BIKE}`);

		expect(await inUse()).toEqual([BIKE, LOCK, HOURS]);
	});

	test('refusing a change does not bring the old value back', async () => {
		await approved(BIKE);
		await imported(DEARER);

		await refuseProposals(run, 'Ada', { ids: [await idOf(DEARER)] });

		expect(await waiting()).toEqual([['stale', BIKE, undefined]]);
	});

	test('what was refused, retired or corrected is not proposed again', async () => {
		const { id } = await imported(NOTES);
		await refuseProposals(run, 'Ada', { ids: [await idOf(BIKE)] });
		await approveAll(id);
		await retireFacts(run, 'Ada', [await idOf(LOCK)]);
		await editFact(run, 'Ada', await idOf(HOURS), { topic: '', text: 'Come from 9am.' });

		await imported(`Dogs are welcome.\n${NOTES}`);

		expect(await waiting()).toEqual([['proposed', 'Dogs are welcome.', undefined]]);
	});

	const pairs: typeof echo = async ({ lines }) => {
		const rows = lines.flatMap((text, at) =>
			at % 2 ? { text: `${lines[at - 1]} ${text}`, lines: [at, at + 1] } : [],
		);
		return JSON.stringify({ rows });
	};

	test.each([
		['sorted rows', 'Item\tPrice\nBike\t5\nLock\t1', 'Item\tPrice\nLock\t1\nBike\t5', echo, 3],
		['a new year in the title', `# Prices 2026\n${NOTES}`, `# Prices 2027\n${NOTES}`, echo, 3],
		[
			'a new currency in the header',
			'Item\tEUR\nBike\t5\nLock\t1',
			'Item\tUSD\nBike\t5\nLock\t1',
			echo,
			0,
		],
		[
			'a line under another heading',
			`# Adults\n${BIKE}\n# Children`,
			`# Adults\n# Children\n${BIKE}`,
			echo,
			0,
		],
		['a new INTERNAL label', NOTES, `INTERNAL\n${NOTES}`, echo, 0],
		['swapped prices', 'Bike\n$5\nLock\n$1', 'Bike\n$1\nLock\n$5', pairs, 0],
		['one of two equal prices changed', 'Bike\n$5\nLock\n$5', 'Bike\n$6\nLock\n$5', pairs, 1],
	])('after %s', async (_, before, after, model, left) => {
		await approved(before, model);
		expect((await inUse()).length).toBeGreaterThan(0);

		await startImport(run, { content: after, name: 'Notes' });

		expect(await inUse()).toHaveLength(left);
	});

	test('a new condition is proposed beside the fact that it limits', async () => {
		await approved(BIKE);
		const text = 'A bike costs $5 a day, but not in August.';

		await imported(`${BIKE}\nNot in August.`, answering({ rows: [{ text, lines: [1, 2] }] }));

		expect(await waiting()).toEqual([['proposed', text, BIKE]]);
	});

	test('only the part with a change costs a call, and removing the source deletes all', async () => {
		await approved(LONG);
		const model = jest.fn(echo);

		const { id } = await imported(LONG.replace('150 is red', '150 is blue'), model);

		expect(model).toHaveBeenCalledTimes(1);
		expect(await waiting()).toEqual([['proposed', 'Bike 150 is blue.', 'Bike 150 is red.']]);
		await removeSource(run, 'Ada', id);
		expect([await inUse(other), await waiting(), await listSources(run)]).toEqual([[], [], []]);
	});
});

describe('Tidy and Translate', () => {
	const [TIDY, GERMAN] = ['You can hire a bike for $5 a day.', 'Ein Rad kostet $5 pro Tag.'];
	const giving = (...texts: string[]) =>
		answering(...texts.map((text) => ({ facts: [{ id: 1, text }] })));

	test('refusing a rewording leaves the old fact, and it is not asked for again', async () => {
		await approved(BIKE);
		const model = giving('A bike is cheap.', TIDY);
		await rewordFacts(run, model);
		expect(model.prompts[1]).toContain('It loses $5');
		expect(await waiting()).toEqual([['proposed', TIDY, BIKE]]);

		await refuseProposals(run, 'Ada', { ids: [await idOf(TIDY)] });
		await rewordFacts(run, model);

		expect([await inUse(), await waiting(), model.prompts.length]).toEqual([[BIKE], [], 2]);
	});

	test('a tidied fact still follows its source line, and a rewording of a stale fact is void', async () => {
		await approved(BIKE);
		await approveAll(await rewordFacts(run, giving(TIDY)));
		expect(await inUse()).toEqual([TIDY]);
		await rewordFacts(run, giving('Bikes are $5 a day.'));
		const ids = [await idOf('Bikes are $5 a day.')];

		await startImport(run, { content: DEARER, name: 'Notes' });
		await approveProposals(run, 'Ada', { ids });

		expect(await inUse()).toEqual([]);
	});

	test('a translation is out of use once its original changes or is retired', async () => {
		await approved(BIKE);
		await approveAll(await rewordFacts(run, giving(GERMAN), { into: 'de' }));
		expect((await sheet()).facts.map(({ language }) => language).sort()).toEqual(['de', 'en']);

		await editFact(run, 'Ada', await idOf(BIKE), { topic: '', text: DEARER });
		expect([await inUse(), await waiting()]).toEqual([[DEARER], [['stale', GERMAN, undefined]]]);

		await approveAll(await rewordFacts(run, giving(GERMAN.replace('$5', '$6')), { into: 'de' }));
		expect(await inUse()).toEqual([DEARER, GERMAN.replace('$5', '$6')]);

		await retireFacts(run, 'Ada', [await idOf(DEARER)]);
		expect([await inUse(), await waiting()]).toEqual([[], []]);
	});

	test('an export is safe in a spreadsheet, and comes back whole with no model', async () => {
		await approved(BIKE);
		await approveAll(await rewordFacts(run, giving(GERMAN), { into: 'de' }));
		const odd = {
			topic: "'quoted",
			text: '=1+1, "or"\n-2',
			link: 'https://example.org',
			validUntil: '2027-01-01',
		};
		await addFact(run, 'Ada', odd);
		const [content, before] = [await exportFacts(run, 'Ada'), await inUse()];
		expect(content).not.toMatch(/(^|,)"?[=+@]/m);
		expect((await startImport(run, { content, fileName: 'facts.csv' })).counts.proposed).toBe(0);
		await startImport(run, { content: content.replace(BIKE, DEARER), fileName: 'facts.csv' });
		expect(await waiting()).toEqual([['proposed', DEARER, BIKE]]);
		[run] = newMailbox();

		const source = await startImport(run, { content: Buffer.from(content), fileName: 'facts.csv' });
		expect([source.parts, await inUse()]).toEqual([0, []]);
		await approveAll(source.id);

		expect(await inUse()).toEqual(before);
		expect((await listFacts(run, { query: 'quoted' })).items).toMatchObject([odd]);
		await retireFacts(run, 'Ada', [await idOf(BIKE)]);
		expect(await inUse()).toEqual([odd.text]);
		const broken = content.replace('2027-01-01', '01/01/2027');
		await expect(startImport(run, { content: broken, name: 'x' })).rejects.toThrow(
			/Row \d.*as 2026-12-31/,
		);
	});
});

test("a person's answer gives a proposal, and nothing of the customer is kept", async () => {
	const from = { address: 'eva@example.net', name: 'Eva Roth' };
	const mail = { from, replyTo: [], subject: 'Dogs', text: 'Can I bring my dog to the shop?' };
	const texts = ['You can bring a dog to the shop for $2.', 'Eva can bring a dog for $2.'];
	const model = answering({ facts: texts.map((text) => ({ topic: 'Dogs', text })) });

	const lesson = await proposeFromAnswer(run, { mail, answer: 'Hi Eva, yes, for $2.' }, model);

	expect(lesson).toMatchObject({ ids: [expect.any(String)], dropped: 1 });
	expect(await waiting()).toEqual([['proposed', texts[0], undefined]]);
	expect(JSON.stringify(await listProposals(run))).not.toContain('Eva');
	expect(await inUse()).toEqual([]);
});
