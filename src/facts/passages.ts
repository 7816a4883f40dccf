import { type Block, EXCEPTION } from './blocks';

/** A longer list is cut into its items, each with the lead-in. */
const MAX_LIST_LENGTH = 4000;

export interface Passage {
	text: string;
	line: number;
	/** Without what may change around it: a count in front, and an exception below. */
	ownWords?: string;
	/** The heading of a table's row. */
	section?: string;
}

const leadsIn = ({ text }: Block): boolean => /[:?：？]$/.test(text);

/** Nests in each block the following ones that belong to it. */
export function gather(blocks: Block[]): Block[] {
	const gathered: Block[] = [];
	for (const block of blocks) {
		block.children = gather(block.children);
		const above = gathered.at(-1);
		if (above && belongsTo(above, block)) above.children.push(block);
		else gathered.push(block);
	}
	return gathered;
}

function belongsTo(above: Block, block: Block): boolean {
	if (
		above.kind === 'heading' ||
		above.kind === 'break' ||
		block.kind === 'heading' ||
		block.isQuestion
	)
		return false;
	if (above.isQuestion || block.kind === 'code' || EXCEPTION.test(block.text)) return true;
	const last = above.children.at(-1);
	// A picture or a remark between numbered steps does not end them.
	if (block.kind === 'break') return Boolean(last?.sign && last.sign !== '-');
	if (above.kind !== 'text') return false;
	// Bullets that only name things say nothing without the paragraph above them.
	const names = (item: Block): boolean =>
		item.sign === '-' && !/\d|[.!?]$/.test(item.text) && item.text.split(' ').length <= 3;
	if (!leadsIn(above))
		return !above.sign && Boolean(block.sign) && names(above.children[0] ?? block);
	if (!last)
		return (
			!(above.sign && block.sign) &&
			!(leadsIn(block) && above.text.endsWith('?') && block.text.endsWith('?'))
		);
	return Boolean(block.sign && !above.sign && above.children[0].sign);
}

/** The facts in a block that `gather` made. */
export function passagesOf(block: Block): Passage[] {
	const { text, sign, number: line, children } = block;
	const head = sign && sign !== '-' ? `${sign} ${text}` : text;
	if (block.kind === 'table') {
		const exceptions = children.filter((it) => !it.isRow).map((it) => printed(it));
		return children
			.filter((it) => it.isRow)
			.map((row) => ({
				text: [row.text, ...exceptions].join('\n'),
				line: row.number,
				section: row.section,
			}));
	}
	const whole = withChildren(head, block, '').trim();
	const hasTable = children.some(({ kind }) => kind === 'table');
	if (children.length < 2 - +hasTable || (whole.length <= MAX_LIST_LENGTH && !hasTable)) {
		const hasOwnId =
			children.every((it) => EXCEPTION.test(it.text)) && (head === text || block.isCounted);
		return [{ text: whole, line, ownWords: hasOwnId ? text : undefined }];
	}
	const exceptions = children.filter((it) => EXCEPTION.test(it.text));
	return children
		.filter((it) => !exceptions.includes(it))
		.flatMap((child) => passagesOf(child))
		.map((it) => ({
			line: it.line,
			section: it.section,
			text: [head, it.text, ...exceptions.map((one) => printed(one))].join('\n'),
		}));
}

function printed(block: Block, indent = ''): string {
	if (block.kind === 'table')
		return passagesOf(block)
			.map(({ text }) => indent + text)
			.join('\n');
	if (block.kind === 'code') return withChildren(block.text, block, indent);
	return withChildren(
		`${indent}${block.sign ? `${block.sign} ` : ''}${block.text}`,
		block,
		block.sign ? `${indent}  ` : indent,
	);
}

/** An answer follows its question on the same line. All else starts a line of its own. */
function withChildren(head: string, { kind, children }: Block, indent: string): string {
	const parts = children.map((child, at) => {
		const isAnswer =
			!at && child.kind === 'text' && !child.sign && (kind === 'term' || /[?？]$/.test(head));
		if (!isAnswer) return `\n${printed(child, indent)}`;
		return `${/[?？:.!]$/.test(head) ? '' : ':'} ${printed(child, indent).trimStart()}`;
	});
	return head + parts.join('');
}
