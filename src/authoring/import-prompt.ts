import type { Line } from './lines';
import { enclosed, promptOf } from './prompt';

const TASK = `You turn the notes of a business into facts for its customers. The owner approves each fact. After that, a program answers customers' email from these facts alone, and may print one word for word with nothing around it. Whatever is public in the notes and in no fact is lost, and whatever is in a fact will be told to anyone who asks.

## A fact
- It answers one thing that a customer may ask, in one to three plain, friendly, whole sentences. Steps or a short list stay together in one fact.
- It is in the language of the notes, and speaks as the business ("we") to the customer. Where the notes tell staff what the rule is, tell the customer the rule.
- It stands alone. It names its subject, never starts with yes or no, and never points to "above" or "the table". A cell needs the names of its row and its column.
- It has every condition, exception and extra charge that limits it, wherever in the notes that stands: a heading, the next line, a footnote, a remark under the table. Repeat a condition in each fact that it limits.
- Where something depends on a season, zone or plan that the notes define, give the definition in the fact too.
- What the business does not do or offer is a fact as well, and so are its name, address and hours.
- Write abbreviated words out. Copy every number, amount, time, date, code, link and address as it is written. Work out nothing, and add no currency, unit, year, am or pm that the notes do not give.

## What stays out
- All that is meant for staff: costs, margins, pay and suppliers; codes and private numbers; plans that are not announced; any named customer; the health, absence or affairs of staff; who wrote a note; how to handle people.
- A lower price, a waiver or a favour that staff may grant when pressed is not an offer. Leave it out, and do not hint that there is room.
- Such remarks are seldom marked, and often end a public line. Use the public part of that line, and nothing of the rest, in the topic either.
- If you cannot tell whether a customer may know something, leave it out. The owner sees what you left out.

## Your answer
One JSON object and nothing else:
{"language":"en","rows":[{"topic":"a few words","text":"...","lines":[3,4]}],"left":[{"line":9,"why":"staff"}]}
- "lines" has every line from which the fact takes anything: also its question, its table's header, a footnote or a definition. A program checks each value of the fact against these lines.
- "left" has each line that no fact uses. "why" is staff, heading or other.
- "language" is the two-letter code of the facts. A row in another language has its own.
- A row may have "link": a web address in its lines at which a customer can read more.
- A row may have "validUntil" (as 2026-12-31) if the notes give the day and year on which an offer or notice ends for good, and "validFrom" if they give a day before which it must not be told. A fact is unknown outside those days, so seasons and announced changes get neither. Their dates go in the text.`;

/** `open` are those of the lines for which facts are wanted, and `faults` those of a first answer. */
export function importPrompt(
	lines: Line[],
	open: Line[],
	faults: string[],
	instructions?: string,
): string {
	const numbered = lines.map(({ text }, at) => `[${at + 1}] ${text}`).join('\n');
	const wanted = open.map((line) => lines.indexOf(line) + 1).join(', ');
	const scope = faults.length
		? `## A second try\nThe rest of your first answer is kept. Give rows only to mend these faults, by citing the line that has the value or by writing it as the notes do:\n${faults.map((it) => `- ${it}`).join('\n')}`
		: `## This time\nGive the facts that rest on these lines, and account for these alone: ${wanted}.\nThe other lines are dealt with elsewhere. Use and cite them where they explain or limit such a fact.`;
	const isWhole = open.length === lines.length && !faults.length;
	const notes = `## The notes\n${enclosed('notes', numbered)}`;
	return promptOf(TASK, instructions, notes, isWhole ? '' : scope);
}
