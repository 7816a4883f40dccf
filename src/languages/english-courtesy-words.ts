import { anyWord } from './pack';

/**
 * The words that English courtesies are made of. None may help to build a claim or a promise:
 * no "will", no past action of ours, no amount, no day, nothing that can be given or granted.
 */
export const ENGLISH_COURTESY_WORDS: Record<string, string[]> = {
	link: anyWord(`the a an this that these those your my his her their any some all both such so
		very really too quite just again ever much more most little bit lot few other own to
		with in out up of into by at over back for from about regarding as after before around along
		through us me you it them him yourself here there ahead first forward further else anything
		everything something things thing one way rest still now soon smoothly safely quickly nicely well together either
		away far clearly properly down off every each enough`),
	nice: anyWord(`good great nice lovely wonderful pleasant fantastic brilliant beautiful fabulous
		terrific splendid marvellous marvelous amazing awesome excellent delightful happy cheerful
		relaxing restful peaceful calm smooth enjoyable productive successful speedy quick swift fun
		sunny warm cosy cozy memorable exciting special magical healthy comfortable easy kind
		thoughtful considerate sweet generous friendly honest detailed helpful useful handy clear clearer easier
		better reassuring interesting important sensible reasonable fair smart wise understandable
		due common popular recent upcoming continued big long short prompt patient careful thorough busy
		natural organised organized candid practical welcoming restorative uneventful rewarding
		inspiring festive glorious grand super perfect tasty delicious dry bright local small
		straightforward simple simpler interested curious frequent typical
		upfront frank suitable nearby`),
	talk: anyWord(`message messages email emails mail note letter enquiry enquiries inquiry inquiries
		query queries question questions request reply response answer answers words interest patience
		understanding feedback time moment details detail information info update suggestion idea ideas
		trust support loyalty custom business comments thoughts thought attention concern concerns heads
		follow line touch mind ease advance beforehand news help assistance advice guidance clarity
		clarification explanation overview picture sense use reassurance matter matters point topic
		situation occasion case end side part behalf meantime future doubt doubts hand chance opportunity
		customer peace diligence curiosity enthusiasm reminder review compliment contact options needs list
		background context nudge direction worries nerves schedule timetable diary budget budgeting
		paperwork calculations sums figuring description summary praise recommendation consideration
		openness honesty flexibility member regular minute
		ones numbers figures`),
	pastime: anyWord(`day days week weekend evening morning afternoon night time trip journey flight
		travels holiday holidays vacation stay visit ride rides riding drive walk walks run swim hike
		tour outing adventure adventures summer winter spring autumn fall season sunshine weather break
		party event move celebration celebrations birthday wedding anniversary engagement arrival
		project projects planning plans preparations preparation training workout race game match class
		classes course lesson lessons studies exam exams test interview search hunt decision choice
		comparison research evaluation show concert performance meal dinner recovery launch setup
		rollout migration renovation build work job venture start water sea beach views outdoors garden home family team
		group colleagues friends kids children son daughter baby partner
		everyone yours year christmas festivities experience
		session sessions hunting shopping cooking baking gardening practice rehearsal recital tournament
		marathon climb sail paddle camping getaway honeymoon festival gathering reunion ceremony
		reception christening graduation retirement term semester school university career studying
		learning revision application picnic barbecue place area
		neighbourhood office relocation packing unpacking decorating
		transition switch onboarding implementation integration audit presentation meeting conference
		campaign exhibition opening road roads trails slopes snow mountains countryside coast
		air mum mom dad mother father parents wife husband sister brother grandson granddaughter
		grandchildren crew guests students pupils
		milestone achievement surprise`),
	trouble: anyWord(`confusion wait delay inconvenience trouble hassle bother frustration worry
		disappointment difficulty difficulties problem problems issue issues uncertainty stress loss
		misunderstanding mix hiccup surprise upset pain discomfort illness injury accident disruption
		scare fright shock nuisance headache muddle mishap setback upheaval runaround`),
	doing: anyWord(`getting reaching writing asking checking double following letting thinking being
		considering contacting choosing taking raising flagging sharing looking bringing telling trying
		dropping bearing waiting emailing messaging enquiring inquiring explaining coming pointing
		keeping stopping shopping staying visiting using reading hearing seeing meeting helping working
		welcoming chatting speaking talking hosting serving doing having feeling going circling spotting noticing mentioning describing recommending learning
		joining moving know
		planning supporting wanting laying running giving setting spelling clarifying updating including
		remembering finding deciding organising organizing preparing comparing
		chasing`),
	do: anyWord(`help assist know hear ask write check get reach share contact explain see read learn
		say decide choose plan be have find meet welcome clarify compare answer understand think look
		follow discuss chat talk speak tell let disappoint keep make take go do sort work settle
		join try visit come start celebrate spend consider enquire inquire raise mention double weigh
		prepare organise organize`),
	does: anyWord(`is are has have does do helps help helped clears clear clarifies explains answers
		answered covers makes make works work suits suit finds goes go went feel feels gets get gives
		puts sets settles sorts reassures proves comes come turns need needs needed wanted can decide
		choose plan see hear find understand manage sorted started settled resolved recovers improves
		mend mends heals fits sounds continues stays
		holds hold eases ease points point saves save weigh join enjoy enjoyed lands arrives behaves
		cooperates keeps keep simplifies narrows narrow lets sheds light matches lines budget prepare
		compare organise organize pick getting`),
	wonder:
		anyWord(`have has need needs require want run hit like prefer occurs springs is are remains remain seems comes come crops crop
		pops arise arises think wonder get do does unclear unsure stuck clarifying explaining missed not
		raises raise ready wants fancy would talk chat anything unanswered`),
};
