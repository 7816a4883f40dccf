import type { FrameLanguage } from './frames';

/** Words that show how a language ties its sentences together. Entries are parted by commas. */
export interface CueWords {
	/** Frequent words by which the language is recognised. */
	common: string;
	/** Articles and the like, which do not make a heading a subject. */
	filler: string;
	/** A sentence that starts with one leans on the sentence before. */
	openers: string;
	/** So does one that has one of these in its first clause. */
	pronouns: string;
	/** So does one that has one of these anywhere. */
	pointers: string;
	/** A sentence that starts with one limits the sentence or line before. */
	contrasts: string;
	/** So does one that has one of these anywhere, within a paragraph or on the same subject. */
	limits: string;
	/** A column with one in its name limits the other cells of its row. */
	notes: string;
	/** A numbered list under a heading with one is a how-to. */
	howTo: string;
	/** A heading made of these sorts facts, and is not their subject. */
	topics: string;
}

export const CUE_WORDS: Record<FrameLanguage, CueWords> = {
	en: {
		common: 'the, and, you, your, are, our, for, with, not, from, can, per, is, we, of, to, at',
		filler: 'the, a, an, our, your, my, us, we, of, to, for, about, in, on, with',
		openers: `that, he, she, his, her, its, their, and, or, nor, neither, so, then, also, plus, both, either, each one, such, here,
			afterwards, after that, before that, until then, if so, if not, in addition, alternatively,
			therefore, for example, as a result, the same, the rest, any other, all other, other, more`,
		pronouns: 'it, they, them, this, these, those',
		pointers: `instead, otherwise, as well, the latter, the former, than that, of that, for that,
			in that case, that way, on top, by then, the above`,
		contrasts: `but, however, yet, except, unless, otherwise, after that, beyond that, that said,
			provided, as long as, subject to, excluding, excludes, note, please note, this only,
			this applies, this excludes, this does not, this is not, this is only, that does not`,
		limits: `only, the one, do not apply, does not apply, don't apply, doesn't apply, not valid, not available,
			not included, not eligible, excluded, exception, exceptions, however`,
		notes:
			'note, notes, remark, remarks, condition, conditions, restrictions, terms, unit, currency',
		howTo:
			'how, step, steps, instructions, guide, procedure, process, setup, set up, getting started',
		topics: `faq, faqs, frequently, asked, common, questions, general, information, info, details, facts,
			other, miscellaneous, misc, terms, conditions, policy, policies, small, fine, print, good, know,
			basics, overview, help, support, contact, price, prices, pricing, payment, payments, billing,
			account, data, discounts, services, products, shop, orders, practical, useful`,
	},
	de: {
		common:
			'der, das, und, ist, sind, wir, nicht, für, mit, bei, oder, auf, nur, kein, keine, im, uhr',
		filler:
			'der, die, das, den, dem, ein, eine, unser, unsere, ihr, ihre, uns, für, zu, zum, zur, über, im',
		openers: `er, es, deren, dessen, sie ist, sie kostet, sie gilt, sie dauert, sie hat, sie wird, das ist, das gilt,
			das kostet, das geht, das dauert, der gilt, und, oder, dann, auch, außerdem, zudem, zusätzlich,
			dort, hier, beide, beides, deshalb, daher, alternativ, weitere, jede weitere, jeder weitere,
			jedes weitere, alle anderen, falls ja, wenn nicht, der rest`,
		pronouns: 'dies, diese, dieser, dieses, diesen, diesem, ihn',
		pointers: `stattdessen, danach, davor, dafür, dazu, davon, darin, damit, dabei, darauf, darüber,
			hierfür, ebenfalls, ansonsten, andernfalls, sonst, in diesem fall, bis dahin`,
		contrasts: `aber, jedoch, allerdings, außer, ausgenommen, sofern, vorausgesetzt, danach, sonst,
			ansonsten, andernfalls, hinweis, achtung, bitte beachten, das gilt nicht, das gilt nur,
			dies gilt, gilt nur, gilt nicht, davon ausgenommen`,
		limits: `nur, einzige, gilt nicht, gelten nicht, ausgenommen, ausgeschlossen, ausnahme, ausnahmen, jedoch,
			allerdings, nicht enthalten, nicht gültig, abweichend`,
		notes: 'hinweis, hinweise, anmerkung, bemerkung, bedingung, bedingungen, einheit, währung',
		howTo: 'wie, schritt, schritte, anleitung, ablauf, vorgehen, so geht, so funktioniert',
		topics: `faq, häufige, fragen, allgemein, allgemeines, informationen, infos, info, sonstiges,
			wissenswertes, gut, wissen, hinweise, bedingungen, kleingedruckte, kontakt, preise, zahlung,
			bezahlung, leistungen, produkte, konto`,
	},
	fr: {
		common: 'les, des, est, sont, nous, vous, pour, avec, pas, une, dans, sur, et, du, au, le',
		filler: 'le, la, les, l, un, une, des, de, du, d, nos, notre, vos, votre, nous, à, pour, sur',
		openers: `il est, il coûte, il dure, elle, ils, elles, leur, leurs, c'est, et, ou, puis, ensuite, alors, aussi,
			de plus, en outre, donc, les deux, les autres, le reste, si oui, par exemple`,
		pronouns:
			'ce, cet, cette, ces, cela, ceci, ça, celui, celle, ceux, celles, celui-ci, celle-ci, ceux-ci, celles-ci, y est, y sont',
		pointers:
			"à la place, sinon, également, dans ce cas, ce dernier, cette dernière, d'ici là, au-delà",
		contrasts: `mais, cependant, toutefois, néanmoins, en revanche, sauf, hors, à condition, sous réserve,
			sinon, au-delà, passé ce délai, attention, remarque, à noter`,
		limits: `uniquement, seulement, ne s'applique pas, ne s'appliquent pas, exclu, exclus, exclues,
			exception, cependant, toutefois, non valable, non compris`,
		notes: 'note, notes, remarque, remarques, condition, conditions, unité, devise',
		howTo: 'comment, étape, étapes, instructions, procédure, marche à suivre',
		topics: `faq, questions, fréquentes, général, généralités, informations, infos, pratiques, divers, bon,
			savoir, conditions, contact, prix, tarifs, paiement, services, produits, compte`,
	},
	es: {
		common:
			'los, las, el, y, del, con, para, una, son, por, hay, nuestro, nuestra, puede, hasta, es',
		filler:
			'el, la, los, las, un, una, de, del, nuestro, nuestra, nuestros, nuestras, su, sus, para, sobre',
		openers: `y, o, luego, después, entonces, también, además, ambos, ambas, allí, ahí, por eso, es, son,
			cuesta, cuestan, incluye, dura, el de, la de, los de, las de, los demás, las demás, el resto, por ejemplo`,
		pronouns:
			'este, esta, esto, estos, estas, ese, esa, eso, esos, esas, ello, ellos, ellas, dicho, dicha',
		pointers: 'en su lugar, de lo contrario, en ese caso, en tal caso, tampoco, hasta entonces',
		contrasts: `pero, sin embargo, no obstante, excepto, salvo, siempre que, de lo contrario, pasado ese,
			pasado este, eso sí, nota, atención, tenga en cuenta`,
		limits: `solo, sólo, únicamente, no se aplica, no se aplican, excluido, excluidos, excluidas, excepción,
			no incluye, no válido`,
		notes: 'nota, notas, observaciones, condición, condiciones, unidad, moneda',
		howTo: 'cómo, paso, pasos, instrucciones, procedimiento',
		topics: `faq, preguntas, frecuentes, general, información, otros, varios, condiciones, contacto, precios,
			tarifas, pago, pagos, servicios, productos, cuenta`,
	},
	it: {
		common:
			'il, gli, di, che, sono, della, delle, dei, dalle, alle, è, nel, anche, può, non, per, con',
		filler:
			'il, lo, la, i, gli, le, l, un, una, di, del, della, nostro, nostra, nostri, nostre, per, su',
		openers: `e, o, oppure, poi, dopo, allora, anche, inoltre, entrambi, entrambe, lì, quindi, è, sono,
			costa, costano, include, comprende, dura, gli altri, le altre, il resto, ad esempio`,
		pronouns:
			'questo, questa, questi, queste, quello, quella, quelli, ciò, esso, essa, essi, esse, tale, tali',
		pointers:
			"invece, altrimenti, in tal caso, in quel caso, quest'ultimo, quest'ultima, fino ad allora",
		contrasts: `ma, però, tuttavia, tranne, eccetto, salvo, purché, a condizione, altrimenti, oltre tale,
			oltre questo, nota, attenzione`,
		limits: `solo, soltanto, non si applica, non si applicano, escluso, esclusi, escluse, eccezione, però,
			tuttavia, non valido`,
		notes: 'nota, note, osservazioni, condizione, condizioni, unità, valuta',
		howTo: 'come, passo, passi, passaggi, istruzioni, procedura',
		topics: `faq, domande, frequenti, generale, generali, informazioni, utili, altro, varie, condizioni,
			contatti, prezzi, tariffe, pagamento, pagamenti, servizi, prodotti`,
	},
	nl: {
		common: 'het, een, van, zijn, wij, niet, voor, met, bij, ook, geen, uur, tot, op, je, uw, kunt',
		filler: 'de, het, een, onze, ons, uw, je, jouw, van, voor, over',
		openers: `het is, het kost, het duurt, hij, zij, ze, hun, dat, die, en, of, dan, ook, verder, bovendien,
			daar, hier, beide, daarom, de rest, alle andere, zo ja, zo niet, bijvoorbeeld`,
		pronouns: 'dit, deze, hem',
		pointers: `in plaats daarvan, anders, daarna, daarvoor, daarvan, daarbij, daarin, daarmee, hiervoor,
			eveneens, in dat geval, tot dan`,
		contrasts: `maar, echter, behalve, tenzij, mits, uitgezonderd, anders, daarna, let op, opmerking,
			dit geldt, dat geldt`,
		limits: `alleen, uitsluitend, geldt niet, gelden niet, uitgesloten, uitgezonderd, uitzondering, echter,
			niet inbegrepen, niet geldig`,
		notes: 'opmerking, opmerkingen, toelichting, voorwaarde, voorwaarden, eenheid, valuta',
		howTo: 'hoe, stap, stappen, stappenplan, instructies, zo werkt',
		topics: `faq, veelgestelde, vragen, algemeen, algemene, informatie, praktische, overig, overige,
			voorwaarden, contact, prijzen, tarieven, betalen, betaling, diensten, producten`,
	},
	pt: {
		common: 'os, não, uma, com, são, dos, das, em, às, é, ao, nosso, nossa, pode, até, para, por',
		filler:
			'o, a, os, as, um, uma, de, do, da, dos, das, nosso, nossa, nossos, nossas, seu, sua, para, sobre',
		openers: `e, ou, depois, então, também, além disso, ambos, ambas, lá, por isso, é, são, custa, custam,
			inclui, dura, o de, a de, os de, as de, os outros, as outras, o resto, o restante, por exemplo`,
		pronouns:
			'ele, ela, eles, elas, este, esta, isto, estes, estas, esse, essa, isso, esses, essas',
		pointers: 'em vez disso, caso contrário, nesse caso, neste caso, disso, até lá',
		contrasts: `mas, porém, contudo, no entanto, exceto, excepto, salvo, desde que, caso contrário,
			após esse, após este, depois disso, nota, atenção`,
		limits: `apenas, só, somente, não se aplica, não se aplicam, excluído, excluídos, excluídas, exceção,
			não inclui, não válido`,
		notes: 'nota, notas, observação, observações, condição, condições, unidade, moeda',
		howTo: 'como, passo, passos, instruções, procedimento',
		topics: `faq, perguntas, frequentes, geral, gerais, informações, úteis, outros, condições, contacto,
			contato, preços, valores, pagamento, pagamentos, serviços, produtos, conta`,
	},
};

/** These hold in every file, since a file may mix languages. */
export const YES =
	'yes, yep, sure, of course, absolutely, certainly, ja, doch, natürlich, oui, bien sûr, sí, sì, si, claro, certo, sim, zeker';
export const NO =
	'no, nope, sorry, unfortunately not, not yet, nein, leider nein, leider nicht, non, nee, neen, não';
export const EXCEPTION =
	'exception, exceptions, ausnahme, ausnahmen, excepción, eccezione, uitzondering, exceção';
/** Within a paragraph, a sentence that starts with one has the subject of the sentence before. */
export const DENIALS =
	'not, nicht, pas, no se, no es, no vale, no incluye, no sirve, non, niet, não';
/** A sentence with one is an exception to the sentence before, and names its own subject. */
export const DIFFERS =
	'are different, is different, differ, abweichend, abweichende, sont différents, son distintos, wijkt af, wijken af';
/** Before a number of the line above, one of these changes that line's rule. */
export const INSTEAD_OF =
	'instead of, rather than, statt, anstatt, au lieu de, en lugar de, en vez de, invece di, anziché, in plaats van, em vez de';
export const APOLOGIES =
	'sorry, unfortunately, sadly, afraid, regret, apologies, leider, bedauern, verständnis, malheureusement, désolés, hélas, lamentablemente, sentimos, purtroppo, helaas, infelizmente';
/** A limit after a sentence with one may name its subject anywhere. */
export const UNIVERSALS =
	'all, every, everything, always, alle, alles, immer, tous, toutes, toujours, todos, todas, siempre, sempre, tutti, tutte, altijd';
export const THANKS = `thanks, thank, thx, cheers, grateful, danke, dank, dankeschön, merci, remercie, gracias, grazie, ringrazio, bedankt, dankjewel, obrigado, obrigada`;
export const AND = 'and, und, et, y, e, en';

/** Their full stop ends no sentence. Short and vowelless ones are recognised by their shape. */
export const ABBREVIATIONS = `approx, ca, circa, etc, incl, excl, min, max, mind, tel, ext, ref, no, est, dept,
	prof, rev, ave, apt, inc, co, usw, bspw, inh, abs, gem, ggf, env, av, aprox, ej, avda, ecc, es, sig, dott,
	bijv, evt, ong, pág, núm, mon, tue, tues, wed, thu, thur, thurs, fri, sat, sun, jan, feb, mar, apr, jun,
	jul, aug, sep, sept, oct, okt, nov, dec, dez, mo, di, mi, do, sa, so, mme, sra, dra`;
