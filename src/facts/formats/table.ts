import { Problem } from '../../problem';
import {
	isPrivateName,
	isPrivateNotes,
	NO,
	PUBLISHED,
	type Role,
	roleOf,
	UNPUBLISHED,
	YES,
} from '../columns';
import type { Objection } from '../entry';
import { plainText } from '../inline';
import { markerOfHeading } from '../markers';
import { isSecrecyMark } from '../secrecy';
import { retirement } from '../validity';

/** The owner's word on the columns of a spreadsheet or of rows. */
export interface Columns {
	/** An allow-list. Default: all that do not look internal; of a FAQ, its questions and answers. */
	quotable?: string[];
	validFrom?: string;
	validUntil?: string;
	/** These names serve several tables, each of which has only some of them. */
	areShared?: boolean;
}

export interface Row {
	place: string;
	/** Markdown, with a line break between the lines of a cell. */
	cells: string[];
}

export interface Table {
	/** Markdown. Missing where the first row already holds values. */
	header?: string[];
	rows: Row[];
	/** Its rows are names with their details. The header only tells which columns are private. */
	isList?: boolean;
}

export interface TableOptions {
	today: string;
	columns?: Columns;
	/** A table in a page or a Word file was made for customers, so its "Notes" are for them. */
	isPublished?: boolean;
}

export interface Column {
	at: number;
	name: string;
	role?: Role;
	isQuotable: boolean;
	/** It stands beyond an empty column, where it may have nothing to do with its rows. */
	isAside: boolean;
	/** What keeps a row with this value from being quoted. */
	objection?: (value: string) => Objection | undefined;
}

const FORMULA_ERROR = /^#(REF!|N\/A|VALUE!|DIV\/0!|NAME\?|NUM!|ERROR!|BEZUG!|WERT!|NV|#+)$/;
const NUMBER = /^\D{0,8}\d[\d.,: -]*\D{0,8}$/;
const ON_WEBSITE =
	/^(?:(?:show|publish) )?(?:on|for|auf|für|sur|pour|en|sul|op|voor|no) (?:\p{L}{2,3} )?(?:website|webseite|homepage|web|sito|(?<!on )site)$/iu;
const DRAFT = { reason: 'not published' };
const INTERNAL = { reason: 'internal' };
const MARKED_CELL = {
	...INTERNAL,
	warning: 'is withheld for a cell that reads like a private mark. If it is none, reword it.',
};

export function sameName(one: string, other: string): boolean {
	const keyOf = (name: string): string =>
		name
			.replace(/^property_/, '')
			.replace(/[\s_\\]/g, '')
			.toLowerCase();
	return keyOf(one) === keyOf(other);
}

export function refuseUnknownColumns(header: string[], columns: Columns = {}): void {
	const { quotable = [], validFrom, validUntil } = columns;
	const isKnown = (name: string): boolean => header.some((it) => sameName(it, name));
	if (columns.areShared && (!quotable.length || quotable.some(isKnown))) return;
	const missing = [...quotable, validFrom, validUntil].find((name) => name && !isKnown(name));
	if (!missing) return;
	throw new Problem(
		'unknownColumn',
		`The facts have no column "${missing}". Name a column as it is written in the header.`,
	);
}

export function readColumns(
	{ header, rows }: Table,
	{ columns = {}, isPublished }: TableOptions,
): Column[] {
	const width = header?.length ?? rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
	const names = Array.from({ length: width }, (_, at) => plainText(header?.[at] ?? ''));
	const valuesOf = (at: number): string[] =>
		rows.map(({ cells }) => (cells[at] ?? '').trim()).filter(Boolean);
	const roles = names.map((name): Role | undefined => {
		if (columns.validFrom && sameName(name, columns.validFrom)) return 'validFrom';
		if (columns.validUntil && sameName(name, columns.validUntil)) return 'validUntil';
		return isPrivateName(name) ? undefined : roleOf(name);
	});
	// Whatever its name, a column of questions makes a FAQ, whose answers stand beside them.
	const asking = names.findIndex((_, at) => {
		const values = valuesOf(at);
		return values.filter((value) => value.endsWith('?')).length > values.length / 2;
	});
	if (!roles.includes('question') && asking >= 0 && !roles[asking]) roles[asking] = 'question';
	const beside = roles.indexOf('question') + 1;
	if (
		beside &&
		beside < width &&
		!roles.includes('answer') &&
		!roles[beside] &&
		!isPrivateName(names[beside])
	) {
		roles[beside] = 'answer';
	}
	if (header && !roles.includes('question')) markTopics(roles, names, valuesOf);
	const isFaq = roles.includes('question') && roles.includes('answer');
	const edge = isPublished ? width : edgeOf(names, valuesOf, rows.length);
	const hasPublicNotes = areNotesPublic(names, roles, rows);

	return names.map((name, at) => {
		const role = roles[at];
		const objection = filterOf(name, role, valuesOf(at));
		const byDefault = (): boolean => {
			if (objection || isPrivateName(name) || at >= edge) return false;
			if (isFaq) return role === 'question' || role === 'answer' || role === 'section';
			if (isPublished || (role === 'remarks' && hasPublicNotes)) return true;
			const isNamed = Boolean(name) || !header || at === 0;
			return isNamed && !['bookkeeping', 'remarks', 'validFrom', 'validUntil'].includes(role ?? '');
		};
		const listed = columns.quotable?.length ? columns.quotable : undefined;
		const isQuotable = listed ? listed.some((it) => sameName(it, name)) : byDefault();
		return { at, name, role, isQuotable, isAside: at >= edge, objection };
	});
}

/** They are where the owner has another column for private ones, or where many rows say nothing else. */
function areNotesPublic(names: string[], roles: (Role | undefined)[], rows: Row[]): boolean {
	const notes = roles.indexOf('remarks');
	if (notes < 0 || roles.lastIndexOf('remarks') !== notes) return false;
	const [, ...others] = [...names.keys()].filter((at) => !roles[at] && !isPrivateName(names[at]));
	// A second column of names, which every row fills, is no value either.
	const values = others.filter(
		(at) => at > 1 || !rows.every(({ cells }) => /^\p{L}/u.test(cells[at] ?? '')),
	);
	const bare = rows.filter(({ cells }) => cells[notes] && !values.some((at) => cells[at]));
	const isNeeded = values.length > 0 && bare.length >= Math.max(3, rows.length / 5);
	return isNeeded || names.some(isPrivateNotes);
}

/** The empty column that ends a table. Numbers beyond it, in most rows, are still its own. */
function edgeOf(names: string[], valuesOf: (at: number) => string[], height: number): number {
	const used = [...names.keys()].filter((at) => names[at] || valuesOf(at).length);
	const beyond = used.find((at, index) => {
		if (index < 2 || used[index - 1] === at - 1 || roleOf(names[at]) === 'remarks') return false;
		return valuesOf(at).filter((value) => NUMBER.test(value)).length <= height / 2;
	});
	return beyond ?? names.length;
}

/** A column of sentences beside one of topics, and perhaps one of sections, reads like a FAQ. */
function markTopics(
	roles: (Role | undefined)[],
	names: string[],
	valuesOf: (at: number) => string[],
): void {
	const mostly = (at: number, pattern: RegExp): boolean =>
		valuesOf(at).filter((value) => pattern.test(value)).length > valuesOf(at).length / 2;
	const plain = [...names.keys()].filter((at) => {
		const isFree = !roles[at] || roles[at] === 'section' || roles[at] === 'answer';
		return (
			isFree &&
			valuesOf(at).length &&
			!isPrivateName(names[at]) &&
			!filterOf(names[at], undefined, valuesOf(at))
		);
	});
	const [prose, topic, section, ...more] = plain.toReversed();
	if (topic === undefined || more.length) return;
	if (roles[prose] !== 'answer' && !mostly(prose, /^(?=.*?\p{L} \S).*[.!]$/su)) return;
	if (mostly(topic, /\d/)) return;
	[roles[prose], roles[topic]] = ['answer', 'question'];
	if (section !== undefined) roles[section] = 'section';
}

/** For a column that says which rows are for customers: a status, or a tick under "Published". */
function filterOf(name: string, role: Role | undefined, values: string[]): Column['objection'] {
	const isInternal = (value: string): boolean => markerOfHeading(value) === 'internal';
	if (role === 'status') {
		const isTelling = (it: string): boolean =>
			UNPUBLISHED.test(it) || markerOfHeading(it) !== undefined;
		// "In stock" and "Sold out" are facts.
		const published = values.filter((it) => PUBLISHED.test(it));
		if (!values.some(isTelling) && published.length <= values.length / 2) return undefined;
		return (value) => {
			if (PUBLISHED.test(value)) return undefined;
			if (isInternal(value)) return INTERNAL;
			const warning = `is withheld for its "${name}". If customers may read it, set that to Published.`;
			return isTelling(value) ? DRAFT : { ...DRAFT, warning };
		};
	}
	const answers = values.filter((value) => YES.test(value) || NO.test(value));
	if (answers.length <= 0.75 * values.length) return undefined;
	const label = name.replace(/^is ?|\?$/gi, '');
	// A tick under "Online" or "Ready" says something about a product.
	const isPublishing =
		/^(publi|pubbli|gepubli|veröff|öffent|a[ck]ti|attiv|ativ|visible|approved)/i.test(label);
	if ((isPublishing && PUBLISHED.test(label)) || ON_WEBSITE.test(label)) {
		return (value) => (YES.test(value) ? undefined : DRAFT);
	}
	if (isInternal(label)) return (value) => (value && !NO.test(value) ? INTERNAL : undefined);
	if (/^(draft|hidden|archived|entwurf)$/i.test(label))
		return (value) => (YES.test(value) ? DRAFT : undefined);
	return undefined;
}

export function objectionTo(
	cells: string[],
	columns: Column[],
	today: string,
): Objection | undefined {
	if (cells.slice(columns.length).some(Boolean)) {
		const warning =
			'is left out: it has more cells than the header. Put quotes around a cell that holds the separator.';
		return { reason: 'misaligned', warning };
	}
	const valueOf = (column?: Column): string => plainText((column && cells[column.at]) ?? '');
	for (const column of columns) {
		const value = valueOf(column);
		const objection = column.objection?.(value);
		if (objection) return objection;
		// The marker would be lost with its column.
		const isBareMarker = !column.isQuotable && value.split(' ').length <= 2;
		if (isBareMarker && markerOfHeading(value) === 'internal') return INTERNAL;
		if (column.isQuotable && isSecrecyMark(value.slice(0, 300))) return MARKED_CELL;
		if (column.isQuotable && FORMULA_ERROR.test(value)) {
			return { reason: 'formula error', warning: 'is left out: a formula in it has failed.' };
		}
	}
	const [from, until] = (['validFrom', 'validUntil'] as const).map((role) =>
		valueOf(columns.find((column) => column.role === role)),
	);
	return retirement(from, until, today);
}
