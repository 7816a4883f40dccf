import { checkDraft, type Draft, loadFacts, reviewDraft } from '../src/library';

const FACTS = [
	'The Team plan costs $49 per month and includes up to 25 users.',
	'Annual plans can be refunded in full within 30 days of the first payment.',
	'Support is open Monday to Friday, 9am to 6pm Eastern Time.',
];
const OWN_WORDS =
	'The Team plan is $49 a month for up to 25 users. You can get a full refund on annual plans ' +
	'within thirty days of the first payment. Support is open Mon-Fri, 9:00-18:00 Eastern Time. ';
const MAIL = {
	from: { address: 'ana@example.com', name: 'Ana Ruiz' },
	subject: 'Team plan',
	text: 'What does the Team plan cost, can we get our money back, and when can I reach you?',
};

function fileOf(count: number): string {
	const others = Array.from(
		{ length: count - FACTS.length },
		(_, at) => `Spare part P${at} costs $${at + 1} and ships within ${(at % 9) + 1} days.`,
	);
	return `# Acme\n${[...others, ...FACTS].map((fact) => `- ${fact}`).join('\n')}`;
}

function draftOf(body: string): Draft {
	return { reply: `Hello Ana,\n\n${body}\n\nKind regards,\nAcme`, facts: FACTS };
}

/** The baseline: the citations are in the file, and the reply's digits are in the citations. */
function digitsGate(file: string, { reply, facts }: Draft): boolean {
	const cited = facts.join(' ');
	const digits = reply.match(/\d+/g) ?? [];
	return facts.every((fact) => file.includes(fact)) && digits.every((run) => cited.includes(run));
}

/** The median time, after as many runs to warm up. */
async function time(work: () => unknown, runs: number = 100): Promise<string> {
	const times: number[] = [];
	for (let run = 0; run < 2 * runs; run++) {
		const start = performance.now();
		await work();
		times.push(performance.now() - start);
	}
	const median = times.slice(runs).sort((one, other) => one - other)[runs >> 1];
	return `${median.toPrecision(median < 10 ? 2 : 3)} ms`;
}

/** The reviewer answers at once, so this is the time of the checks in code. */
async function timeGate(file: string, body: string, assurance: string): Promise<string> {
	const draft = draftOf(body);
	const input = { facts: loadFacts(file), draft, mail: MAIL };
	const reviewer = async ({ sentences }: { sentences: string[] }): Promise<string> => {
		const judged = sentences.map((it) => ({ supported: draft.reply.includes(it) }));
		return JSON.stringify({ sentences: judged, complete: true });
	};
	const check = async (): Promise<void> => {
		const result =
			assurance === 'quoted' ? checkDraft(input) : await reviewDraft({ ...input, reviewer });
		if (result.assurance !== assurance)
			throw new Error(`The benchmark's draft was not ${assurance}: ${result.violations[0]?.rule}.`);
	};
	return await time(check, 40);
}

export async function benchGate(): Promise<string[]> {
	const lines: string[] = [];
	for (const count of [30, 5000]) {
		const file = fileOf(count);
		const quoted = await timeGate(file, FACTS.join(' '), 'quoted');
		const own = await timeGate(file, OWN_WORDS, 'reviewed');
		const baseline = await time(() => digitsGate(file, draftOf(OWN_WORDS)));
		lines.push(
			`${count} facts: a quoted draft ${quoted}, a model's own words ${own} (a digits-only check: ${baseline})`,
		);
	}
	return lines;
}
