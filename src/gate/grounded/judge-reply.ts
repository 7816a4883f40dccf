import { Courtesies, spokenWords } from './courtesy/courtesies';
import { readMailWords, type MailWords } from './courtesy/slots';
import type { Fact } from '../../facts/fact';
import { factLanguage } from '../../facts/sheet-language';
import type { Judgement } from './finding';
import { parseFact } from './statements/claim';
import { GroundedJudge } from './statements/judge';
import { checkYesAndNo } from './statements/yes-no';
import { checkHeadings } from './headings';
import { readPieces, type Piece } from './pieces';
import type { Settings } from '../settings';
import { isStop } from '../../text/sentences';
import { tokenize, type Token } from '../../text/tokens';
import { ValuesJudge } from './values/values-mode';

const MAX_FRAME_TOKENS = 8;

/** Accounts for every piece of a reply, in the mode of the settings. */
export function judgeReply(reply: string, cited: Fact[], settings: Settings): Judgement[] {
	const { languages, signatures } = settings;
	const mail = mailWordsOf(settings);
	const courtesies = new Courtesies(languages.all, {
		mail,
		topics: cited.flatMap((fact) => topicsOf(fact, settings)),
		businesses: signatures.map((name) => spokenWords(tokenize(name)).map((word) => word.key)),
	});
	const phrases = [...signatures, ...settings.courtesies];
	const pieces = readPieces(reply, { cited, phrases, courtesies, punctuation: languages });
	const judgements = judgePieces(pieces, cited, settings, mail);
	if (settings.mode !== 'values') checkHeadings(judgements, settings.sheet, languages);
	nameFrameFaults(judgements);
	return judgements;
}

/** What a fact denies is no topic: there is no "our Windows hosting" if we do not offer it. */
function topicsOf(fact: Fact, { sheet, languages }: Settings): Token[] {
	const language = factLanguage(fact, sheet, languages);
	const tokens = language.expand(tokenize(`${fact.context} . ${fact.text} .`));
	const denial = tokens.findIndex(({ key }) => language.roles.get(key) === 'not');
	return denial < 0 ? tokens : tokens.slice(0, denial);
}

function mailWordsOf({ mail }: Settings): MailWords | undefined {
	if (!mail) return undefined;
	const { from, subject, text } = mail;
	return readMailWords(
		`${from?.name ?? ''}`,
		`${from?.address ?? ''}`,
		`${subject ?? ''}`,
		`${text ?? ''}`,
	);
}

function judgePieces(
	pieces: Piece[],
	cited: Fact[],
	settings: Settings,
	mail?: MailWords,
): Judgement[] {
	const { mode, sheet, languages, signatures } = settings;
	if (!pieces.some((piece) => piece.kind === 'statement')) {
		return pieces.map((piece) => ({ piece, findings: [], facts: piece.fact ? [piece.fact] : [] }));
	}
	const claims = cited.map((fact) => parseFact(fact, factLanguage(fact, sheet, languages)));
	if (mode === 'values') {
		const judge = new ValuesJudge(claims, tokenize(signatures.join(', ')));
		return pieces.map((piece) => judge.judge(piece));
	}

	const judgements = new GroundedJudge(claims, tokenize(signatures[0] ?? '')).judge(pieces);
	if (mode === 'grounded') {
		checkYesAndNo(judgements, claims, mail);
		return judgements;
	}
	// Here the alignment decides nothing. It only names the fact that belongs in a sentence's place.
	return judgements.map(({ piece, facts }) => ({
		piece,
		facts,
		findings:
			piece.kind === 'statement' ? [{ rule: 'notVerbatim', span: piece, fact: facts[0] }] : [],
	}));
}

/** A short first or last line that is no sentence was meant as a greeting or a sign-off. */
function nameFrameFaults(judgements: Judgement[]): void {
	for (const [judgement, rule] of [
		[judgements[0], 'unknownName'],
		[judgements.at(-1), 'unknownSignOff'],
	] as const) {
		if (judgements.length < 2 || !judgement?.findings.length) continue;
		const { tokens } = judgement.piece.line;
		const last = tokens[tokens.length - 1];
		const fits =
			rule === 'unknownName' ? last.key === ',' : last.kind === 'word' && !judgement.facts.length;
		if (!fits || tokens.length > MAX_FRAME_TOKENS || tokens.some(isStop)) continue;
		judgement.findings = [{ rule, span: judgement.piece }];
		judgement.facts = [];
	}
}
