import { ENGLISH_COURTESY_WORDS } from './english-courtesy-words';

/**
 * A courtesy is an opening that asserts nothing, such as "thanks for" or "we hope", and then
 * harmless words. Only what follows thanks, regret or "about" may echo the customer.
 */
export const ENGLISH_COURTESIES: Record<string, string[]> = {
	...ENGLISH_COURTESY_WORDS,

	greeting: [
		'<hello> [again] [there|all|everyone|team|both|folks|<addressee> [and (<addressee>|family|team)]]',
		'dear (<addressee> [and <addressee>]|customer|guest|client|patient|member|team|sir [or madam]|madam)',
	],
	hello: [
		"g'day",
		'hi|hello|hey|hiya|howdy|kia ora|greetings|[good] (morning|afternoon|evening|day)',
	],
	addressee: ['[mr|mrs|ms|miss|mx|dr|prof|professor] <name>'],
	closing: [
		'[with] [our|my] [very] (best|kind|kindest|warm|warmest|all good|good) (regards|wishes)',
		'regards|best|cheers|warmly|kindly|sincerely [yours]|yours [sincerely|faithfully|truly]',
		'take [good] care|with [many] (thanks|gratitude|appreciation)|bye [for now]|respectfully|cordially',
	],
	signOff: [
		'[from] [the|your] <business> [[customer] (support|service|care)] [team]',
		'[from] (the team|your team|your friends|everyone|all of us|all) at [the] <business>',
	],
	courtesy: [
		'(<thanks>|<praise>|<gladness>|<apology>|<hope>|<invitation>|<wish>|<welcome>) [<name>]',
	],
	softener: [
		'unfortunately|sadly|regrettably|happily|<we-are> afraid [that]',
		'<we-are> sorry [to (say|tell you)] [that|but]',
		'[please] [do] (note|be aware|bear in mind|keep in mind|remember) [that]',
		'just so you know|for [your] (reference|information)|[just] (as a|a) [quick] reminder',
		'[just] to (answer your (question|questions)|clarify|be clear)|in short|by the way',
		'[the] good news [is] [that]|great news',
		'<we-are> <glad> to (say|tell you|let you know) [that]',
	],
	yes: [
		'yes [indeed|of course|absolutely|certainly|(we|you|it|they|there) (do|does|can|is|are)]',
		'of course|sure [thing]|certainly|absolutely',
	],
	no: ['no|<we-are> afraid not|unfortunately not|sadly not'],
	confirmation: [
		'[yes] ((that|this|it) is|you are) [quite|absolutely] (right|correct|true|fine|a deal)',
		'[yes] (correct|exactly|agreed|confirmed|deal|ok|okay|no problem)',
		'as (you say|agreed|discussed|promised|quoted)',
	],
	leadIn: [
		'[of course|sure|certainly] (here|below) (is|are|you will find) (<link>|our|<subject>)* <outline> (<link>|our|on|<outline>|<subject>)*',
		'[of course|sure|certainly] (here|below) (is|are) (the|our) <topic>+',
		'of course|sure|certainly|here you (go|are)|in (short|brief|summary)',
		'to (summarise|summarize|sum up|answer <plain>+)|in answer to <plain>+',
		'(<link>|our|<outline>|<topic>)+ (is|are) as follows',
		'(a|some|two|three|the|our) <link>* <outline> (<link>|<outline>)*|(about|on|regarding|as for) [the|our|your] <topic>',
	],
	outline: [
		'<talk>|services|products|packages|quick|short|brief|key|main|relevant|useful|each|two|three|they|and|current',
		'summary|pointers|tips|notes|side|rundown|breakdown|comparison|basics|essentials|points|facts|lowdown|glance|terms',
		'what|how|where|when|need|asked|requested|know|works|work|compare|stand|expect|looks|look',
		'prices|pricing|rates|costs|fees|hours|times|opening|plans|policy|rules|steps|(i|we) can tell',
	],

	plain: [
		'<link>|<nice>|<talk>|<pastime>|<trouble>|<doing>|to <do>',
		'before (you (book|order|buy|decide|come|visit|travel|arrive|start|sign up|set off)|booking|ordering|buying|deciding)|giving us a try',
		'(in|of|about|with) <activity>|on (your|this|that|a|behalf|the <pastime>|the <talk>)',
		'our (attention|team|way)|best (<talk>|for you)|next (steps|time)',
		'(and|or) (your|the|for|<doing>|<talk>|<pastime>)',
	],
	about: ['(about|regarding|concerning|re) ([the|your|a|an] <named>|our <ours>+)'],
	echoed: [
		'(on|with|in|for|from|of|to|at|into) [the|your|a|an] <matter>+',
		'our <ours>+',
		'<about>',
	],
	named: ['<reference>|<subject>|(<topic>|<echo>|<organisation>|<business>)+ [<reference>]'],
	ours: [
		'<subject>|<business>|services|service|products|product|prices|pricing|plans|policy|terms|hours|times',
		'courses|classes|lessons|rooms|range|work|shop|store|studio|school|practice|hotel|app|software|company',
	],
	yours: ['(the|your) [new] <noun>'],
	matter: ['<reference>|<subject>|<echo>|<organisation>|<business>'],
	reference: ['[<record>|<noun>] [number|no|ref|reference|id] <code>'],
	record: [
		'order|invoice|ticket|booking|reservation|account|case|job|request|reference|quote|claim|policy',
		'appointment|membership|contract|application|enquiry|inquiry|parcel|shipment|subscription',
	],
	'any-words': ['(<plain>|<echoed>)+'],
	'we-are': ['[i am|we are]'],
	very: ['so|very|really|truly|terribly|always|most|more than|ever so|only too'],
	glad: ['happy|glad|pleased|delighted|thrilled'],

	thanks: [
		'[many|a big|huge|our] (thanks|thank you) [so much|very much|a lot|ever so much|kindly|again|once again|once more|too|as well|in advance]* [for <thanked>]',
		'[i|we] [really|do|truly|greatly|very much] appreciate <thanked>',
		'<we-are> [<very>] grateful (for|to) <thanked>',
		'[it is|that is] (much|greatly) appreciated|[it is|that is|how] [<very>] (kind|good|nice) of you [<any-words>]',
	],
	// "Thanks for your transfer" would be a receipt, so nothing is echoed before a preposition.
	thanked: ['<plain> [<any-words>]', '<plain>+ <business> [<any-words>]', 'the offer'],
	praise: [
		'[that is|this is|it is|what|such] [a|an] [<very>] (<nice>|valid)+ (question|questions|concern|timing|choice|thinking|thing to <do>) <plain>*',
		'(what|such|[that|it] sounds like) [a|an] [<very>] <nice>+ (idea|find|occasion|plan|thought|gesture|news|surprise|present|name|<pastime>) <plain>*',
		'that is [a|an] [<very>] (lovely|kind|thoughtful|wonderful|exciting|sweet) (idea|thought|gesture|news)',
		'(that|it|this) (sounds|must be) [<very>] (lovely|wonderful|exciting|fun|<hard>)',
		'(that|it) is [<very>|always] (wise|sensible|thoughtful|understandable|exciting|<hard>|worth (asking|checking)) <plain>*',
		'(you are right|it is [always] (good|smart)) to (ask|check) <plain>*',
		'how (lovely|exciting|wonderful|nice|kind|<hard>)|what a (shame|pity|nuisance)|oh (no|dear)',
		'[many|huge|warm] (congratulations|congrats|well done) [on (the|your) [upcoming] (<happy-event>|new <noun>)]',
		'(i|we) [completely|totally|fully|quite|do|can]* (understand|see|appreciate|know|realise|realize) <understood>',
		'(i|we) (completely|totally|fully|quite) understand',
	],
	'happy-event': [
		'wedding|engagement|birthday|anniversary|baby|arrival|move|news|retirement|graduation',
	],
	kin: ['pet|pets|dog|cat|puppy|kitten'],
	hard: [
		'frustrating|disappointing|annoying|important|confusing|stressful|worrying|upsetting|difficult|inconvenient',
	],
	understood: [
		'why you (are asking|ask|would ask|[would] want to (know|check))',
		'(your|the) (<talk>|<trouble>)',
		'[that] (this|that|it) (is|(may|can|must|might) be) [<very>] <hard>',
		'how <hard> (this|that|it) (is|must be|can be)',
		'[that] (this|that|it) (is|may|might) [probably] not [be] (<hoped-for>|ideal)|why (this|that|it) is <hard>',
	],
	gladness: [
		'[it is|it was] [<very>] (good|great|lovely|nice|wonderful|a pleasure) to (hear|meet|read|get your|have you|know) [<any-words>]',
		'<we-are> [<very>] <glad> to hear <plain>* [<about>]',
		'<we-are> [<very>] <glad> [to hear] [that] you (asked|got|reached|wrote|checked|found|thought|like|liked|enjoyed|are (interested|enjoying|thinking|considering|planning|looking)) [<any-words>]',
		'[i am|we are|(i|we) (would|will) be] [<very>] <glad> to (help|assist|explain|clarify|answer|compare|clear|advise) (<link>|<talk>)* [<about>]',
		'(i am|we are) [always] here (to help|for you|<if-needed>)|you are [<very>] welcome|my pleasure',
		'(good|great|nice|lovely) to (know|hear) [that] you are interested [<any-words>]',
		'let me (explain|clarify|help) <plain>*|no worries [at all]|no need to (apologise|apologize)',
	],
	apology: [
		'<we-are> [<very>] sorry [<regret>]',
		'[my|our] [sincere] apologies [<regret>]',
		'(i|we) [do|sincerely] (apologise|apologize) [<regret>]',
		'(i|we) wish (i|we) (had|could (help|do|be)) <plain>*',
	],
	regret: [
		'(for|about) [the|any] [late|slow|delayed|bad|disappointing] <plain>+ [caused|this (has caused|causes|may cause)] [(on|with) [the|your] <reference>]',
		'to (hear|read|learn) (<about>|about your <noun>) <plain>*|about your <noun>|to (hear|read|learn) <plain>+',
		'[to (hear|read|learn)] [that] (you|it|things|(your|the) (<matter>|<pastime>)|<name>) (is|are|was|were|have been|has been|have had|had|have) [having|feeling] <troubled> [<any-words>]',
		'to (disappoint [you]|(keep|have kept) you waiting|see you go|be the bearer of bad news) <plain>*',
		'(not to have|[that] (i|we) do not have) better news <plain>*',
		'(not to [be able to]|[that] (i|we) (can|could) not) (help|assist|be (of|more)|(offer|do) more) <plain>*',
		'[that|if] (we are|it is|this is) not (the right|a better|a good) (fit|match) <plain>*',
		'[that|if] (this|that|it|the (answer|news)) is not (<hoped-for>|better|clearer|ideal)',
		'if (this|that|it) is [a] (<hard>|<trouble>|nuisance)',
	],
	troubled: [
		'[a|some|such] <trouble>|changed|unwell|ill|poorly|sick|unhappy|disappointed|leaving|in pain|waiting',
		'[a|an|such a] (<hard>|poor|bad) (experience|time)|not (feeling well|well|happy|working [out])|thinking of leaving|playing up',
	],
	'hoped-for': [
		'better news|(what|the (answer|news)) you (were (hoping for|after|looking for)|[had] hoped for|wanted [to hear])',
	],
	hope: ['([i|we] [do|really] (hope|trust)|hopefully|hoping|fingers crossed) <hoped>+'],
	hoped: [
		'<plain>|<does>|<kin>|had|somewhere|suitable|he|she|they|what|(i|we) (have|could|can)|will not need|were (looking|hoping|after)',
		'(the|your) (<echo>|<topic>|<noun>) (goes|go|is|are|feels|gets|settles|recovers)',
		'(with|for|about) ((the|your) (<echo>|<topic>)|<yours>)|<name> (feels|is|gets|recovers)',
		'(enjoy|enjoys|like|likes|love|loves) [the|your] [<topic>]',
	],
	invitation: [
		'[<if-needed>] <ask> [(or|and) <ask>] [<if-needed>|(with|for) <plain>+]',
		'[for] any <plain>+ <ask>',
		'<if-needed> (<gladness>|you know where (we are|to find us))',
		'(is there anything|anything|any|do you have any) <plain>+ [(i|we) can (help|assist|do) <plain>*]',
		'[any] [other|more|further] questions are [always] welcome|(more|other|further) questions|does (that|this) help',
	],
	ask: ['<urging>* <contact> [again|back|here|directly|any time|anytime|at any time]*'],
	urging: [
		'please|just|do|simply|feel free to|(do not|never) hesitate to|you are [<very>] welcome to|you can [always]',
	],
	contact: [
		'let (us|me) know [how (you get on|it goes)|what you (think|decide)|(which|what) (suits|works [best] for) you]|ask [us|me|away]|shout|holler|say [so|the word]|tell (us|me)',
		'(contact|email|message|ping) (us|me)|(reply|respond) [to this [email|message]]|hit reply',
		'write [back|in] [to (us|me)]|reach [back] out [to (us|me)]|get [back] in touch [with (us|me)]',
		'(get|come) back to (us|me)|follow up|(give|drop|send) (us|me) (a|an|another) [quick] (shout|line|note|message|email)',
		'stay in touch|we are just an email away|send <plain>+ (our|my) way|keep (us|me) posted',
	],
	'if-needed': ['(if|should|whenever|when|in case|how) <needed>+'],
	needed: [
		'<link>|<talk>|<doing>|<wonder>|<about>|<trouble>|additional|clear|helps|useful|helpful|would be|suits|to <do>|or|would (like|help)',
		'(i|we) can (help|assist|clarify|explain|answer|tell you|do for you|be of)',
	],
	wish: [
		'(have|wishing you|(i|we) wish you) [both|all|and <plain>+] [a|an] [<very>] (<nice>|safe) <plain>+',
		'enjoy <plain>* [<topic> <plain>*]|keep well|fingers crossed',
		'merry christmas|season greetings|compliments of the season',
		'happy (<activity>|christmas|easter|thanksgiving|hanukkah|diwali|holidays|travels|trails|new year|birthday|anniversary)',
		'[wishing you|(i|we) wish you] (good luck|[the] [very] best of luck|all the [very] best|best wishes|every success) [<plain>+ [and your <kin>]|(with|on|for|in|at) [the|your] <topic>|(with|on|for|in|at) <yours> <plain>*]',
		'safe (journey|travels|trip|riding|driving|flight) [home]|(travel|drive|ride) (safely|safe)',
		'stay (safe|well|warm|dry|cool|cosy|cozy)|(get well|feel better) soon|have fun <plain>*|bon (voyage|appétit|appetit)',
		'take [good] care <plain>+|look after yourself',
	],
	welcome: [
		'[i|we] [very much|really|do] (look|am looking|are looking|looking) forward to <awaited> <again>*',
		'[we|i] (would (love|be <glad>)|can not wait) to (see|welcome|hear|meet|help) <again>* [about <plain>+|(the|your) <noun>]',
		'(see you|speak|talk|chat) [again] soon|until next time|[a] [warm] welcome [aboard|back|to <business>]',
		'([say] (hello|hi)|greetings|[our] (best wishes|regards)) to (<plain>+|[the|everyone at] <organisation>)',
	],
	anticipation: [
		'(<welcome>|(enjoy|have|congratulations) (<plain>|<topic>|<noun>|on)*|no worries [at all]) [<name>]',
	],
	again: ['you|both|all|from|soon|again|back|more|here|there|(to|at) <business>'],
	awaited: [
		'(seeing|welcoming|meeting|hearing|helping|working with)|your (visit|stay|reply|message)',
	],
};
