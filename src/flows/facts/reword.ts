import { assertAllowed } from '../../account/grants';
import { inOrder, type KeptFact, type KeptFacts } from '../../authoring/kept-fact';
import { reword, rewordingBatches } from '../../authoring/reword';
import { isLanguage } from '../../authoring/wording';
import type { Model } from '../../model/model';
import { Problem } from '../../problem';
import { type SourceName, sourceId } from '../../store/fact-sources';
import { keptFacts } from '../../store/facts';
import type { MailboxRun } from '../run';
import { addProposals, type NewProposal, withFacts } from './change';

/** For each fact, its rewordings or else its translations into a language, in any state. */
function versionsIn(all: KeptFacts, into?: string): Map<string, KeptFact[]> {
	const versions = new Map<string, KeptFact[]>();
	for (const fact of all.values()) {
		const id = into ? fact.language === into && fact.translates?.id : fact.rewords && fact.replaces;
		if (id) versions.set(id, [...(versions.get(id) ?? []), fact]);
	}
	return versions;
}

/**
 * Proposes a tidier wording of each approved fact or, with `into`, a translation. Each batch is saved
 * as it ends, and a fact that has such a version already costs no call. Resolves to the source's id.
 */
export async function rewordFacts(
	run: MailboxRun,
	model: Model,
	settings: { into?: string; instructions?: string } = {},
): Promise<string> {
	const { into } = settings;
	assertAllowed(
		run.account.permissions,
		into === undefined ? 'proposeFacts.tidy' : 'proposeFacts.translate',
	);
	if (into !== undefined && !isLanguage(into)) {
		throw new Problem('badLanguage', 'Give the language as two small letters, such as de.');
	}
	const source: SourceName = { kind: into ? 'translate' : 'tidy', name: into ?? '' };
	const isDue = ({ id, text, language }: KeptFact, versions: Map<string, KeptFact[]>): boolean =>
		(!into || language !== into) &&
		!versions.get(id)?.some((it) => (it.rewords ?? it.translates?.text) === text);

	const known = await keptFacts(run.store, run.mailbox);
	const originals = [...known.values()].filter((it) => it.state === 'active' && !it.translates);
	if (!originals.length) {
		throw new Problem(
			'noApprovedFacts',
			"This mailbox has no approved facts yet, and a Fact Sheet's own facts are not used here. Run the operation Import on your notes, and approve the proposals on the Desk.",
		);
	}
	const made = versionsIn(known, into);
	for (const batch of rewordingBatches(inOrder(originals.filter((it) => isDue(it, made))))) {
		const reworded = await reword(batch, model, settings);
		await withFacts(run, async (tx, all) => {
			const versions = versionsIn(all, into);
			const [proposals, remove]: [NewProposal[], string[]] = [[], []];
			for (const [fact, wording] of reworded) {
				const { id, text, position } = fact;
				if (!isDue(fact, versions) || (!into && wording.text === text)) continue;
				const earlier = versions.get(id) ?? [];
				const inUse = earlier.find(({ state }) => state === 'active');
				remove.push(...earlier.filter((it) => it !== inUse).map((it) => it.id));
				const link = into
					? { translates: { id, text }, replaces: inUse?.id }
					: { rewords: text, replaces: id };
				proposals.push({ ...wording, ...link, position, lines: [] });
			}
			await addProposals(tx, run, source, proposals, remove);
		});
	}
	return sourceId(run.store, run.mailbox, source);
}
