import { isInternal } from './internal';
import { isPrivateName } from './labels';

/** The owner's word on the columns of every table in a source. */
export interface Columns {
	/** An allow-list. Default: of a FAQ its questions and answers, and of any other table all. */
	quotable?: string[];
	validFrom?: string;
	validUntil?: string;
}

export const QUESTION = 'questions?|fragen?|preguntas?|domand[ae]|vraag|perguntas?';
export const ANSWER =
	'answers?|antwort(?:en)?|r[ée]ponses?|respuestas?|rispost[ae]|antwoord|respostas?';
export const VALID = '(?:valid|gültig|valable|valide|v[áa]lid[oa]|geldig)';
export const FROM = '(?:from|ab|vom|von|à partir d[ue]|du|desde(?: el)?|del|dal|vanaf|van|de)';
export const UNTIL =
	"(?:until|till|through|to|bis(?: zum)?|jusqu['’]au|au|hasta(?: el)?|fino al?|al|tot(?: en met)?|t/m|até)";

const ROLES = {
	question: `q|(?:\\p{L}+ )?(?:${QUESTION})`,
	answer: `a|reply|response|(?:\\p{L}+ )?(?:${ANSWER})`,
	section: 'category|section|topic|kategorie|thema|cat[ée]gorie|categor[ií]a',
	validFrom: `${VALID} ${FROM}`,
	validUntil: `${VALID} ${UNTIL}`,
	status: 'status|statut|estado|stato|visibility|audience|sichtbarkeit',
	shown:
		'(?:is )?(?:publish(?:ed)?|public|active|live|visible|approved|veröffentlicht|aktiv|(?:show |publish )?on (?:the )?(?:web)?site)',
	hidden: '(?:is )?(?:draft|hidden|archived|entwurf)',
};

export type Role = keyof typeof ROLES;

const PATTERNS = Object.entries(ROLES).map(
	([role, words]) => [role as Role, new RegExp(`^(?:${words})[?:]?$`, 'iu')] as const,
);

export function roleOf(name: string): Role | undefined {
	return PATTERNS.find(([, pattern]) => pattern.test(name.replaceAll('_', ' ')))?.[0];
}

/** A row that has such a cell is a header. */
export function isKnownName(cell: string): boolean {
	if (cell.length < 2 || cell.length > 25 || /[\d:]/.test(cell)) return false;
	return (
		/question|answer|valid/.test(roleOf(cell) ?? '') || isPrivateName(cell) || isInternal(cell)
	);
}

export function sameName(one: string, other: string | undefined): boolean {
	const keyOf = (name: string): string => name.replace(/[\s_]/g, '').toLowerCase();
	return Boolean(other) && keyOf(one) === keyOf(other!);
}
