import { checkDraft, loadFacts, type Draft, type FactSheet, type Mode } from '../src/gate';

const FACTS = [
	'The Team plan costs $49 per month and includes up to 25 users.',
	'Annual plans can be refunded in full within 30 days of the first payment.',
	'Support is open Monday to Friday, 9am to 6pm Eastern Time.',
];
const STATEMENTS =
	'The Team plan is $49 a month for up to 25 users. You can get a full refund on annual plans ' +
	'within thirty days of the first payment. Support is open Mon-Fri, 9:00-18:00 Eastern Time.';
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
	const reply = `Hi Ana,\n\nThanks for getting in touch. ${body}\n\nLet us know if you have any other questions.\n\nKind regards,\nAcme`;
	return { reply, facts: FACTS };
}

/** The baseline: the citations are in the file, and the reply's digits are in the citations. */
function digitsGate(file: string, { reply, facts }: Draft): boolean {
	const cited = facts.join(' ');
	const digits = reply.match(/\d+/g) ?? [];
	return facts.every((fact) => file.includes(fact)) && digits.every((run) => cited.includes(run));
}

/** The median time in milliseconds, after as many runs to warm up. */
function time(runs: number, work: (run: number) => unknown): number {
	const times = Array.from({ length: 2 * runs }, (_, run) => {
		const start = performance.now();
		work(run);
		return performance.now() - start;
	});
	return times.slice(runs).sort((one, other) => one - other)[Math.floor(runs / 2)];
}

function timeGate(facts: string | FactSheet, draft: Draft, expected: string, mode?: Mode): number {
	const { verdict } = checkDraft({ facts, draft, mail: MAIL, mode });
	if (verdict !== expected)
		throw new Error(`The benchmark's draft was ${verdict}, not ${expected}.`);
	return time(draft.reply.length > 1000 ? 15 : 400, () =>
		checkDraft({ facts, draft, mail: MAIL, mode }),
	);
}

function ms(value: number): string {
	return `${value.toPrecision(value < 10 ? 2 : 3)} ms`;
}

export async function benchGate(): Promise<string[]> {
	const [small, large] = [fileOf(30), fileOf(5000)];
	const typical = draftOf(STATEMENTS);
	const usual = timeGate(small, typical, 'approved');
	const held = timeGate(small, draftOf(STATEMENTS.replace('$49', '$39')), 'held');
	const verbatim = timeGate(small, draftOf(FACTS.join(' ')), 'approved', 'verbatim');
	const withLarge = timeGate(large, typical, 'approved');
	const baseline = (file: string): string => ms(time(400, () => digitsGate(file, typical)));

	const [short, long] = [5, 50].map((count) => draftOf(`${STATEMENTS} `.repeat(count)));
	const [shortTime, longTime] = [short, long].map((draft) => timeGate(small, draft, 'approved'));
	const loading = time(5, (run) => loadFacts(`${large}\n- Edition ${run} is out.`));
	const splitting = time(5, () => large.split('\n').map((line) => line.replace(/^- /, '').trim()));

	return [
		`Gate, typical draft, 30 facts: ${ms(usual)} (a digits-only check: ${baseline(small)})`,
		`Gate, typical draft, 5,000 facts: ${ms(withLarge)} (30 facts: ${ms(usual)}; a digits-only check: ${baseline(large)})`,
		`Gate, held and repaired: ${ms(held)} (approved: ${ms(usual)})`,
		`Gate, verbatim mode: ${ms(verbatim)} (grounded: ${ms(usual)})`,
		`Gate, reply of ${long.reply.length} characters: ${ms(longTime)} (${short.reply.length} characters: ${ms(shortTime)})`,
		`Loading 5,000 facts, once: ${ms(loading)} (only splitting the lines: ${ms(splitting)})`,
	];
}
