/** A property of a Notion page, or a piece of one's text: its value stands under its type. */
interface Typed {
	type: string;
	[value: string]: unknown;
}

interface RichText {
	plain_text: string;
	annotations?: { strikethrough?: boolean };
}

export interface NotionPage {
	object: 'page';
	properties: Record<string, Typed>;
	archived?: boolean;
	in_trash?: boolean;
}

const PLAIN = ['number', 'checkbox', 'url', 'email', 'phone_number', 'string', 'boolean'];

export function isNotionPage(row: object): row is NotionPage {
	return 'object' in row && row.object === 'page' && 'properties' in row;
}

/** A page of a database as a row, without struck text. None for a page that was put away. */
export function notionRow({ properties, archived, in_trash }: NotionPage): object {
	if (archived || in_trash) return {};
	const entries = Object.entries(properties).map(([name, it]) => [name, valueOf(it)] as const);
	const title = entries.filter(([name]) => properties[name].type === 'title');
	return Object.fromEntries([...title, ...entries].filter(([, value]) => value !== undefined));
}

/** Undefined for what tells a customer nothing, such as people, relations and files. */
function valueOf(property: Typed): unknown {
	const { type } = property;
	const value = property[type];
	if (PLAIN.includes(type)) return value;
	if (type === 'formula' || type === 'rollup') return valueOf(value as Typed);
	if (type === 'array') return (value as Typed[]).map(valueOf);
	if (type === 'select' || type === 'status') return (value as { name: string } | null)?.name ?? '';
	if (type === 'multi_select') return (value as { name: string }[]).map(({ name }) => name);
	if (type === 'unique_id') {
		const { prefix, number } = value as { prefix: string | null; number: number };
		return prefix ? `${prefix}-${number}` : number;
	}
	if (type === 'date') {
		const { start = '', end } = (value ?? {}) as { start?: string; end?: string };
		return end ? `${start} – ${end}` : start;
	}
	if (type !== 'title' && type !== 'rich_text') return undefined;
	const kept = (value as RichText[]).filter(({ annotations }) => !annotations?.strikethrough);
	return kept
		.map(({ plain_text }) => plain_text)
		.join('')
		.trim();
}
