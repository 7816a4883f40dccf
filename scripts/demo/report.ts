import { DAY } from '../../src/duration';
import type { Input } from './input';
import type { Outcome, Story } from './run';
import { plain, table } from './table';

/** Every line comes from the nodes' items, the servers or the store. */
export function report(input: Input, outcome: Outcome): string {
	const { stories, imported } = outcome;
	const sections = [
		['Facts that were imported, and approved here unread', ...imported.approved],
		['Proposals that failed a check', ...imported.rejected],
		['Lines that are in no fact', ...imported.leftOut],
		['What became of each message', ...overview(input, outcome)],
		['Replies sent', ...stories.flatMap(sentReply)],
		['Left for a person', ...stories.flatMap(openMail)],
		['Replies that landed changed', ...stories.flatMap(changedReply)],
		['Files left out', ...input.skipped],
		['Audit trail', ...auditLines(outcome)],
	];
	const shown = sections
		.filter((lines) => lines.length > 1)
		.map(([title, ...lines]) => [title, ...lines.map((line) => `  ${plain(line)}`.trimEnd())]);
	return [introduction(input), ...shown].map((lines) => lines.join('\n')).join('\n\n');
}

function introduction({ isSample }: Input): string[] {
	return [
		"Ran examples/answer-with-a-model.json on n8n's engine, live, against embedded IMAP and SMTP servers.",
		`A script stands for the model, and ${isSample ? 'has a recorded reading of the notes' : 'only matches words: a model answers far more'}.`,
		`The SMTP server files each reply in Sent${isSample ? ', the first through a relay that adds a footer' : ''}.`,
	];
}

function overview({ letters }: Input, outcome: Outcome): string[] {
	const { stories, submitted } = outcome;
	const rows = stories.map((story) => [
		letters[story.mail.uid - 1].file ?? String(story.mail.uid),
		story.mail.subject || '(no subject)',
		ageOf(story),
		...fateOf(story),
	]);
	const notices = stories.filter(({ mail }) => mail.notice).length;
	return [
		...table(['', 'Subject', 'Dated', 'Result', 'Why'], rows),
		'',
		`Arrived: ${stories.length} of ${letters.length}. Set aside: ${notices}. Taken by the SMTP server: ${submitted}.`,
	];
}

function ageOf({ mail }: Story): string {
	const time = Date.parse(mail.date ?? '');
	if (Number.isNaN(time)) return '';
	return Math.abs(Date.now() - time) < DAY ? 'today' : new Date(time).toISOString().slice(0, 10);
}

function fateOf({ mail, route, gate, send, readback }: Story): [string, string] {
	if (mail.notice) return ['set aside', `notice: ${mail.notice.reason}`];
	if (route === 'none') return ['no reply', 'none is needed'];
	if (route === 'person') return ['to a person', gate?.rules.join(', ') ?? ''];
	if (send?.status !== 'sent') return ['not sent', `approved, but ${send?.reason}`];
	const added = readback?.addedBytes ? `, ${readback.addedBytes} bytes added` : '';
	const why = `${gate?.assurance}; readback: ${readback?.verdict}${added}`;
	return [route === 'partial' ? 'SENT in part' : 'SENT', why];
}

const oneLine = (text: string): string => text.trim().replace(/\s*\n\s*/g, ' / ');
const questionOf = ({ mail }: Story): string =>
	`Q: ${oneLine(mail.text || mail.subject).slice(0, 200)}`;

function sentReply(story: Story): string[] {
	if (story.send?.status !== 'sent') return [];
	return [questionOf(story), `A: ${oneLine(story.reply ?? '')}`, ''];
}

function openMail(story: Story): string[] {
	if (story.route !== 'person' && story.route !== 'partial') return [];
	return [questionOf(story), `   ${oneLine(story.reason ?? '')}`];
}

function changedReply({ mail, readback }: Story): string[] {
	if (readback?.verdict !== 'differs') return [];
	const { approvedBytes, landedBytes, diff = '' } = readback;
	return [
		`The reply to "${mail.subject}": ${approvedBytes} bytes were approved and ${landedBytes} landed.`,
		...diff
			.trimEnd()
			.split('\n')
			.map((line) => `  ${line}`),
	];
}

function auditLines({ audit, verification }: Outcome): string[] {
	const row =
		audit.find(({ event, outcome }) => event === 'send' && outcome === 'sent') ??
		audit.find(({ address }) => address) ??
		audit[0];
	const fields = Object.entries(row).filter(([, value]) => value !== null);
	return [
		`One of its ${audit.length} rows:`,
		...fields.map(([name, value]) => `  ${name.padEnd(14)}${JSON.stringify(value)}`),
		`Chain: ${verification.summary}`,
	];
}
