import { addProposals, inBatches } from '../src/flows/facts/change';
import { approveProposals } from '../src/flows/facts/decide';
import { listProposals } from '../src/flows/facts/views';
import type { MailboxRun } from '../src/flows/run';
import { countWaiting } from '../src/ledger/waiting';
import type { Browser } from '../test/desk/browser';
import { DeskHarness } from '../test/desk/harness';
import { newsletter, questions, until } from '../testkit';
import { planFor } from '../testkit/scripted-model';

const WAITING = 5000;
const ANSWERED = 20;
const FACTS = 20_000;
const PROPOSALS = 1000;
const ROUNDS = 7;
const TARGET = 500;

const factText = (n: number): string =>
	`Article ${n} costs $${5 + (n % 90)}, and is delivered in 3 days.`;

/** Resolves to the source's id. */
async function propose(
	run: MailboxRun,
	name: string,
	first: number,
	count: number,
): Promise<string> {
	const proposals = Array.from({ length: count }, (_, at) => {
		const text = factText(first + at);
		return { topic: `Range ${at % 200}`, text, position: at, lines: [text] };
	});
	await inBatches(run, proposals, (tx, _, batch) =>
		addProposals(tx, run, { kind: 'import', name }, batch),
	);
	return (await listProposals(run)).items[0].source;
}

/** Every mail goes through the workflow. Those that wait come first, since all 20,000 facts would be searched for each. */
async function fill(desk: DeskHarness): Promise<string> {
	const { model, inbox } = desk.chain;
	const run = await desk.run();
	const approve = async (name: string, first: number, count: number): Promise<unknown> =>
		approveProposals(run, 'Ana', {
			source: await propose(run, name, first, count),
			seen: Infinity,
		});
	await approve('Notes', 0, 1);
	model.plan = ({ subject }) => {
		const n = Number(subject.split(' ')[1]);
		return n > WAITING
			? planFor(factText(0))
			: { route: 'person', asks: [{ ask: `article ${n % 300}`, facts: [] }] };
	};
	await inbox.deliverMany([
		...questions(1, WAITING + ANSWERED),
		...Array.from({ length: 30 }, (_, n) => newsletter({ subject: `Week ${n}` })),
	]);
	await desk.publish({
		trigger: { batchSize: 100 },
		facts: { factSource: 'approved' },
		draft: { wording: 'quoted', options: { maxCallsPerDay: 2 * WAITING } },
	});
	await until(() => desk.chain.smtp.messages.length === ANSWERED, {
		timeoutMs: 1_200_000,
		everyMs: 1000,
	});
	await desk.receive();
	const { count } = await countWaiting(run.store.sql, run.mailbox, 'forPerson', Date.now());
	if (count !== WAITING) throw new Error(`${count} of ${WAITING} mails wait.`);
	await approve('Catalogue', 1, FACTS - 1);
	return await propose(run, 'New range', FACTS, PROPOSALS);
}

async function timesOf(browser: Browser, query: string, expected: string): Promise<string> {
	const times: number[] = [];
	for (let round = 0; round < ROUNDS; round++) {
		const start = performance.now();
		await browser.open(query);
		times.push(Math.round(performance.now() - start));
		if (!browser.text.includes(expected)) throw new Error(`${query} lacks "${expected}".`);
	}
	return `${times.toSorted((a, b) => a - b)[ROUNDS >> 1]} ms; the first time ${times[0]} ms`;
}

export async function benchDesk(): Promise<string[]> {
	const desk = await DeskHarness.open();
	try {
		const source = await fill(desk);
		const browser = await desk.logIn();
		const mail = browser.all('a').find(({ attribs }) => attribs.href.startsWith('?mail='));
		const search = async (words: string): Promise<string> =>
			(await browser.press('Search', { words })).url;
		const views = [
			['Waiting', '?', '5,000 mails need you'],
			['Waiting, the last page', `?from=${WAITING - 25}`, 'Question'],
			['Waiting, searched by address', await search('c4321@example.com'), '1 mail found'],
			['Waiting, searched by name', await search('Customer 4321'), '1 mail found'],
			['A mail', mail?.attribs.href ?? '', 'When are you open?'],
			['Set aside', '?view=aside', 'Week 29'],
			['Facts', '?view=facts', '20,000 facts'],
			['Facts, searched', '?view=facts&q=article+19999', '1 fact found'],
			['Import', '?view=import', 'Catalogue'],
			['Facts to check', `?view=proposals&source=${source}`, '1,000 facts to check'],
			['Missing', '?view=missing', '17 mails'],
			['Activity', '?view=activity', '5,000 Not answered yet'],
			['Who decided what', '?view=decisions', 'Ana approved'],
		];
		const lines = [
			`5,000 waiting mails and 20,000 facts, in SQLite with a mock IMAP server in the same process; median of ${ROUNDS} (target ${TARGET} ms)`,
		];
		for (const [name, query, expected] of views)
			lines.push(`${name}: ${await timesOf(browser, query, expected)}`);
		return lines;
	} finally {
		await desk.close();
	}
}
