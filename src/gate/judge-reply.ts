import { Courtesies, spokenWords } from './courtesy/courtesies';
import { readMailWords } from './courtesy/slots';
import type { Fact } from './facts/fact';
import type { Judgement } from './finding';
import { readPieces } from './pieces';
import type { Settings } from './settings';
import { tokenize } from './text/tokens';

export function judgeReply(reply: string, cited: Fact[], settings: Settings): Judgement[] {
	const { mail, languages, signatures } = settings;
	const courtesies = new Courtesies(languages.all, {
		mail:
			mail &&
			readMailWords(
				mail.from?.name ?? '',
				mail.from?.address ?? '',
				`${mail.subject}\n${mail.text}`,
			),
		topics: cited.flatMap((fact) => tokenize(`${fact.text} . ${fact.context} .`)),
		businesses: signatures.map((name) => spokenWords(tokenize(name)).map((word) => word.key)),
	});
	const phrases = [...signatures, ...settings.courtesies];
	const pieces = readPieces(reply, { cited, phrases, courtesies, punctuation: languages });
	return pieces.map((piece) => ({
		piece,
		facts: piece.fact ? [piece.fact] : [],
		findings: piece.kind === 'statement' ? [{ rule: 'notVerbatim', span: piece }] : [],
	}));
}
