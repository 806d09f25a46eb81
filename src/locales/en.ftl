### Everything that the program says, in English. uk.ftl and ru.ftl have the same messages.
###
### `Topic-Variant` is declared with `messages!`, and an id in lower case is named by `text!`. A seat or a move that
### starts a sentence is written with a capital, as `$Seat`.

BattleshipFormRefusal-UnreadableShot = Write who fired (0 or 1), the cell and the answer, like “0 А1 мимо”.
BattleshipFormRefusal-NotACell = { $text } is no cell. List cells like “А1, Б2, В3-В6”.
BattleshipFormRefusal-TooManyCells = This lists far more cells than a field has.
BattleshipFormRefusal-CrookedRun = { $text } is no straight run of cells on the field. Put commas between single cells.

BattleshipRequestRefusal-NoFleet = Give exactly one of `ships`, `grid`, `"random": true` and `seal`.
BattleshipRequestRefusal-NoFleetToCheck = Give either `grid` or `ships`.
BattleshipRequestRefusal-NoCell = Give either `cell`, or `column` and `row`.
BattleshipRequestRefusal-LuckTooEarly = Luck is weighed for a game of Battleship once its play has ended.
BattleshipRequestRefusal-LuckUntested = The luck figure has no tested method for the rules of this game. It is given for the traditional field and fleet, and for the preset `classic`.

HangmanRequestRefusal-NoWord = Give exactly one of `word`, `"random": true`, and `seal` with `pattern`.
HangmanRequestRefusal-EmptyCategory = The server has no word of this category. Send your own `word`.
HangmanRequestRefusal-RandomInAlphabet = The server has no words for a game with its own `alphabet`. Send your own `word`.

HangmanFormRefusal-NoWord = Fill in the word, or its opening mask.
HangmanFormRefusal-UnreadablePlaces = After a letter write its places, like “и 2 6”, or nothing for a miss.
HangmanFormRefusal-UnreadableGuess = Write a letter with its places, like “и 2 6”, or a word with yes or no.
HangmanFormRefusal-LongAlphabet = An alphabet has 2 to 64 letters. Write each once, with nothing between them.

HangmanFormAdvice-NotOneLetter = { $text } is not one letter. Name one letter of { $letters }.
HangmanFormAdvice-IllegalWord = { $cause } Check its spelling, and “Language”.
HangmanFormAdvice-PatternNotCanonical = Write the opening mask in lower case, with no spaces.
HangmanFormAdvice-ImpossiblePattern = { $cause }. Correct the opening mask.
HangmanFormAdvice-Length = A word has 3 to 32 letters, and this mask has { $letters }
HangmanFormAdvice-MustShowEnds = Unless “The ends were not shown” is ticked, a mask shows the first and last letters and no others, like ш______я
HangmanFormAdvice-MustShowNothing = As “The ends were not shown” is ticked, a mask shows no letter
HangmanFormAdvice-Space = A space needs “Phrases were allowed” to be ticked

HangmanSlip-MaskLength = The mask has { $announced } places, and the word has { $actual }.

FormRefusal-CutShort = The form did not arrive whole. Send it again.
FormRefusal-NothingPasted = Paste a log or a record, or choose a file.

FormPlace-WholeBox = “{ $label }”
FormPlace-LineOfBox = line { $number } of “{ $label }”
FormPlace-Rules = “Rules”
FormPlace-PastedLine = Line { $number }
FormPlace-LineOfFile = The file, line { $number }

RequestRefusal-NoToken = Send the header `Authorization: Bearer <token>`. POST /v1/accounts or /v1/sessions gives one.
RequestRefusal-NotBearer = Send your token as the header `Authorization: Bearer <token>`.
RequestRefusal-NoSuchRoute = There is no such route. The routes are listed at /docs/.
RequestRefusal-NoSuchFile = There is no such file. The documentation is at /docs/.
RequestRefusal-NoSuchErrorCode = There is no such error code. They are listed at /errors.
RequestRefusal-NoSuchBoard = There is no such board. Use one of { $boards }.
RequestRefusal-IdNotUuid = The id in the address is no UUID. Check it.
RequestRefusal-WrongMethod = This route takes { $methods }. Use that.
RequestRefusal-BodyTooLarge = The body has more than { $most_kib } KiB. Send less.
RequestRefusal-BodyCutShort = The body did not arrive whole. Send it again.
RequestRefusal-HeaderNotText = The header `{ $name }` is not UTF-8. Send it as text.
RequestRefusal-IdempotencyKeyLength = Give the `Idempotency-Key` 1 to { $most } characters.
RequestRefusal-UnknownLastEventId = `Last-Event-ID` is no `id` of this stream. Send the last one received.
RequestRefusal-SeqOutOfRange = Set `seq` between 1 and { $last }, this game's last event.
RequestRefusal-RulesOfOtherGame = A game of { $kind } takes its rules under `{ $kind }` alone. Leave the other game's out.
RequestRefusal-NoAnswer = Give `cell` and `answer`, `letter` and `positions`, or `word` and `correct`.

RequestAdvice-SeekFields = A seek also takes `rating_range`.

RateRefusal-TooFast = Too many { $what } { $whose }. Wait { $seconds } s, then send it again.
RateRefusal-Busy = { $cause } under way. Send this one again when one has ended.
RateRefusal-TooManyAnonymousStreams = The cap of { $most } open streams and long polls from one address is reached. Close one, or send a token.

RateName-Requests = requests
RateName-AnonymousRequests = requests without a token
RateName-Passwords = registrations and sign-ins
RateName-Audits = audits and exports
RateName-Claims = claims
RateName-Pictures = pictures

RateOwner-Account = by this account
RateOwner-Address = from this address
RateOwner-ManagedPlayers = by your managed players

BusyCause-OwnUploads = You have too many uploads
BusyCause-OwnExports = You have too many exports
BusyCause-AllUploads = The server has too many uploads

ServerFailure-Page = The page failed: { $cause }.
ServerFailure-Picture = The picture failed: { $cause }.
ServerFailure-Csv = The CSV failed: { $cause }.

AboutAPerson-SheetWithheld = { $Seat } was asked to open their sheet, and did not.
AboutAPerson-SheetAltered = The sheet of { $seat } is not the one they had at the start.
AboutAPerson-SheetAwaited = { $Seat } must open their sheet.

JsonRefusal-NotText = This text is neither UTF-8 nor UTF-16. Save or send it as UTF-8.
JsonRefusal-NotJson = This is not JSON: { $cause }. Put names and texts in double quotes, and write a line break in a text as \n.
JsonRefusal-NotAnObject = Send a JSON object, in curly braces.
JsonRefusal-Misshapen = { $cause }.

Correction-Field = Correct { $path }
Correction-AnyField = Correct the fields

ShapeError-UnknownField = unknown field { $name }, expected one of { $known }
ShapeError-NoFieldsTaken = unknown field { $name }, there are no fields
ShapeError-MissingField = missing field { $name }
ShapeError-DuplicateField = duplicate field { $name }
ShapeError-UnknownValue = unknown value { $value }, expected one of { $known }
ShapeError-WrongType = expected { $expected }, but found { $found }
ShapeError-Expected = expected { $expected }
ShapeError-OutOfRange = the number is out of range
ShapeError-WrongLength = the array has the wrong number of items
ShapeError-Unusable = a value is missing, or is not of the right kind
ShapeError-BrokenRule = { $rule }

JsonType-Null = null
JsonType-Boolean = true or false
JsonType-Number = a number
JsonType-WholeNumber = a whole number
JsonType-Fraction = a number with a decimal point or an exponent, or one that is too long
JsonType-String = a string
JsonType-Character = a string of one character
JsonType-Uuid = a UUID
JsonType-Array = an array
JsonType-Object = an object
JsonType-Other = another kind of value
JsonType-Described = { $description }

ValueRule-Seat = a seat is 0 or 1
ValueRule-Time = a time is written like 2030-01-31T12:00:00Z
ValueRule-Version = there is no such version
ValueRule-Cell = a cell is written like В6
ValueRule-Grid = the grid as one text
ValueRule-GridAsList = send the grid as one text, a string with \n between its rows, and not as an array
ValueRule-Parts = the drawing has 6, 8 or 10 parts
ValueRule-Size = the side of a field is from 6 to 10
ValueRule-Fleet = a fleet has 1 to 15 ships, each of 1 to 6 cells
ValueRule-Alphabet = an alphabet has 2 to 64 letters, each written once with nothing between them, and this one is longer

TextPosition-At = { $cause } at line { $line } column { $column }

Phrase-Seat = seat { $number }
Phrase-Move = move { $number }
Phrase-Field = `{ $path }`
Phrase-Verbatim = { $text }
Phrase-Located = { $place }: { $cause }
Phrase-Sentences = { $sentences }

NameError-Unknown = { $text } is none of { $known }

PlaceName-Move = { $Number }
PlaceName-Field = { $path }
PlaceName-UnreadableField = { $path } cannot be read. { $cause }

Unreadable-NoField = No field is writ{ $side } here. Write { $side } lines of { $side } marks, # for a deck and . for water.
Unreadable-WaterLost = No water is written, and spaces or empty cells may have been lost. Write water as a dot.
Unreadable-CellsCutOff = The rows differ in length, so empty cells may have been cut off. Write water as a dot.
Unreadable-RowsUnplaced = There are more than { $side } rows, with empty ones at both ends, so it is unclear where the field lies. Number the rows.
Unreadable-ColumnsUnplaced = There are more than { $side } columns, with empty ones at both ends, so it is unclear where the field lies. Number the rows, or write water as ..
Unreadable-StrayMark = Line { $line } has the mark { $mark }, which is neither a deck (#) nor water (.).
Unreadable-StrayAmongLetters = Line { $line } has the mark { $mark }. In a grid with a letter for each ship, only . is water.
Unreadable-UnclearLetters = These letters do not give the fleet, and some may stand for water, shots or two ships. Write one letter for each ship, from A onwards, and . for everything else.
Unreadable-SeveralFleets = Ships may touch, and these decks can be split into the fleet in more than one way. List the ships, or write a letter for each ship in place of #.
Unreadable-UnclearMarks = { $problem } Its marks are { $marks }. Write # for a deck and . for water.
Unreadable-Ship = { $cause }

MarkProblem-NoDeck = The field has no deck that can be told from the water.
MarkProblem-TooLittleWater = Half of the field or more would be decks, so it is unclear which mark is water.
MarkProblem-LoneMark = One cell of the field has a mark that is neither a deck nor water.
MarkProblem-NoWay = No way to read the field gives { $decks } decks.
MarkProblem-SeveralWays = More than one way to read the field gives { $decks } decks.
MarkProblem-NotSquare = { $side } rows of { $side } cells cannot be made out in the field.
MarkProblem-Ragged =
    Row { $row } has { $cells } { $cells ->
        [one] cell
       *[other] cells
    }, and must have { $side }.

MarkListing-Blank = a blank
MarkListing-Emoji = "{ $emoji }"
MarkListing-Typed = { $mark }
MarkListing-InOneCell = { $mark } (in row { $row })
MarkListing-InCells = { $mark } ({ $cells } cells)
MarkListing-CutShort = { $marks } and others

BattleshipRefusal-NoSuchCell = { $text } is not on the field. Write a cell as a column ({ $columns }) and a row from 1 to { $side }, like { $example }.
BattleshipRefusal-OffTheField = Column { $column }, row { $row } is off the field. Both run from 1 to { $side }.
BattleshipRefusal-NoSuchColumn = There is no column { $letter }. Use one of { $columns }.
BattleshipRefusal-LatinLetter = { $letter } is a Latin letter, and this game's columns are Cyrillic: { $columns }. Use those, or numbers.
BattleshipRefusal-CyrillicLetter = { $letter } is a Cyrillic letter, and this game's columns are Latin: { $columns }. Use those, or numbers.
BattleshipRefusal-OtherAlphabet = Use this game's columns: { $columns }.
BattleshipRefusal-NoSuchAnswer = { $text } is no answer. Write miss, hit or sunk (мимо, ранил, убит; промах, поранено, вбито).
BattleshipRefusal-IllegalFleet = { $flaws } Correct the fleet.
BattleshipRefusal-TooManyShips = { $count } ships are listed. List { $due }.
BattleshipRefusal-NotTwoPlayers =
    `players` has { $count } { $count ->
        [one] entry
       *[other] entries
    }. List two, and write {"{"}{"}"} for one whose sheet is missing.
BattleshipRefusal-IncompleteMove = Write either `cell` with its `answer`, or `"skipped": true`.
BattleshipRefusal-SharedColumns = Both sheets mark their columns { $written }. { $advice }
BattleshipRefusal-SharedRows = Both sheets mark their rows { $written }. { $advice }
BattleshipRefusal-SharedFleet = Both sheets show ships of the lengths { $lengths }, and the `fleet` of these rules is { $fleet }. { $advice }
BattleshipRefusal-SharedSize = Both sheets show a { $side }×{ $side } field, which is not the `size` of these rules. { $advice }
BattleshipRefusal-FleetCannotFit = The fleet { $fleet } cannot fit on a { $side }×{ $side } field. Take a smaller `fleet`, or use `size` or `side_touch` if they can give it more room.
BattleshipRefusal-FleetTooTight = The fleet { $fleet } leaves too little room on a { $side }×{ $side } field to be drawn at random. Take a smaller `fleet`, or use `size` or `side_touch` if they can give it more room.

RecordAdvice-RaggedRow =
    Row { $row } has { $cells } { $cells ->
        [one] cell
       *[other] cells
    }, and every row must have { $side }. Correct that row.
RecordAdvice-UseOneAlphabet = The labels that are read are the columns { $cyrillic } (alphabet cyrillic) or { $latin } (alphabet latin), and the rows 1 to { $side }. This record is read as { $alphabet }. Write the sheets and the moves with the labels of one alphabet.
RecordAdvice-StateRules = State the rules that were played: add { $rules } to `rules`, and `"extra_shot": false` if the turn passed after a hit. `"preset": "classic"` states the game with the ships 5-4-3-3-2.
RecordAdvice-NoSuchRules = A fleet has 1 to 15 ships of 1 to 6 cells. If ships touch by a side, state `"side_touch": true` in `rules`, and list the ships.

ListPlace-Ship = Ship { $number }
ListPlace-Cells = In { $list }

BattleshipFlaw-RaggedRow =
    Row { $row } has { $cells } { $cells ->
        [one] cell
       *[other] cells
    }, and a field must be { $side } by { $side }.
BattleshipFlaw-WrongSize =
    The field is { $width } { $width ->
        [one] cell
       *[other] cells
    } wide and { $height } high, and a field must be { $side } by { $side }.
BattleshipFlaw-WrongColumns = The columns are marked { $written }, and this game's are { $columns }.
BattleshipFlaw-WrongRows = The rows are marked { $written }, and must run from 1 to { $side }.
BattleshipFlaw-Slanted = The ends { $from } and { $to } share neither a row nor a column. List each cell of a ship that is not straight.
BattleshipFlaw-InPieces = The ship { $ship } is not in one piece.
BattleshipFlaw-WrongShape = The ship { $ship } has a shape that these rules do not allow.
BattleshipFlaw-TooLong = The ship { $ship } is too long, as the longest in the fleet has the length { $longest }.
BattleshipFlaw-TooLongOrTouching = The ship { $ship } is too long, as the longest in the fleet has the length { $longest } (ships that touch by a side count as one).
BattleshipFlaw-NoSplit = The decks on the field, { $decks } in all, cannot be split into ships of the lengths { $fleet }.
BattleshipFlaw-Overlap = The ships { $one } and { $other } lie on the same cell.
BattleshipFlaw-SidesTouch = The ships { $one } and { $other } touch by a side.
BattleshipFlaw-CornersTouch = The ships { $one } and { $other } touch by a corner.
BattleshipFlaw-Miscounted = The fleet has { $counts }.
BattleshipFlaw-ShipsOfSize =
    The { $size ->
        [1] one
        [2] two
        [3] three
        [4] four
        [5] five
       *[6] six
    }-cell ships are { $ships }.
BattleshipFlaw-FalseAnswer = The shot at { $cell } was answered "{ $given }", but { $fact }. The true answer is "{ $truth }".

ShipCount-OfSize =
    { $found } { $size ->
        [1] one
        [2] two
        [3] three
        [4] four
        [5] five
       *[6] six
    }-cell { $found ->
        [one] ship
       *[other] ships
    } and needs { $due }
ShipCount-Both = { $first }; it has { $second }

ShotFact-Water = there is no ship there
ShotFact-Ship = it hit a ship that still had a whole cell
ShotFact-LastCell = it hit the last whole cell of a ship

FieldCaption-Legend = # deck, x answered hit or sunk, o answered miss, [ ] named in a finding
FieldCaption-Ships = Ships: { $ships }

HangmanRefusal-NoGuess = Give either `letter` or `word`.
HangmanRefusal-Joiner = Hyphens and apostrophes are shown from the start. Name one letter of { $letters }.
HangmanRefusal-NotInAlphabet = { $cause }. Name one letter of { $letters }.
HangmanRefusal-NotOneLetter = { $text } is not one letter (a whole word goes in `word`). Name one letter of { $letters }.
HangmanRefusal-NotCanonical = Write the guess as { $canonical }.
HangmanRefusal-TooManyWords = You have named { $count } words. Guess letters.
HangmanRefusal-SetterGuesses = The setter does not guess. Wait for the other player.
HangmanRefusal-PlaceOutside = Place { $place } is outside the word. Count the mask's characters from 1.
HangmanRefusal-PlaceTaken = Place { $place } already holds "{ $shown }". Name only places of { $letter }.
HangmanRefusal-MismatchedAnswer = Answer a `letter` with `positions` ([] for a miss), and a `word` with `correct`.
HangmanRefusal-IllegalWord = { $cause } Choose another word.
HangmanRefusal-NoPattern = Each word needs its opening mask as `pattern`.
HangmanRefusal-PatternNotCanonical = Write the `pattern` in lower case, with no spaces but those of a phrase.
HangmanRefusal-ImpossiblePattern = { $cause }. Correct the { $field }.
HangmanRefusal-RecordOfTwoWords = A record has one word, so its `scoring` must be `gallows`.
HangmanRefusal-RecordWithoutWord = Give the word as `sheet`, or its opening mask as `pattern`.
HangmanRefusal-SkippedWithGuess = A move with `"skipped": true` has no guess and no answer.
HangmanRefusal-NoLanguage = Give the word's `language`, or an `alphabet`.
HangmanRulesRefusal-AlphabetWithDictionary = No dictionary covers a game's own `alphabet`. Set `"dictionary": false`, or leave `alphabet` out.
HangmanRulesRefusal-PhrasesWithDictionary = The dictionary has no `phrases`. Set `"dictionary": false`, or leave `phrases` out.
HangmanRulesRefusal-AlphabetWithCategory = The server picks no words in a game's own alphabet. Leave `category` or `alphabet` out.
HangmanRulesRefusal-TooFewLetters = An `alphabet` has 2 to 64 letters, and this one has { $letters }.
HangmanRulesRefusal-RepeatedLetter = The letter { $character } is repeated in the `alphabet`. Write it once: a capital is the same letter, and ς is σ.
HangmanRulesRefusal-Digit = The `alphabet` has the digit { $character }. Write only letters in it.
HangmanRulesRefusal-Space = The `alphabet` has a space. Write its letters with nothing between them. For spaces between words, set `phrases`.
HangmanRulesRefusal-Joiner = The `alphabet` has { $character }, which is not a letter. Hyphens and apostrophes are always allowed in a word, so list only the letters, each one of them.
HangmanRulesRefusal-Accent = Unicode has no single character for { $character }, so it cannot be a letter of the `alphabet`. Leave its accent out.
HangmanRulesRefusal-NotALetter = The `alphabet` has { $character }, which is not a letter. Write only letters, with nothing between them.
HangmanRulesRefusal-BotSetsInAlphabet = The built-in player knows no words in a game's own `alphabet`, so it can only guess. Leave `setter` and `scoring` out, or play a person.

PatternProblem-NotInAlphabet = { $cause }, and a hidden letter is written _
PatternProblem-Length = A word has 3 to 32 letters, and this pattern has { $letters }
PatternProblem-PhraseLength = A phrase has at least 3 letters and at most 64 characters, and this mask has { $letters } and { $characters }
PatternProblem-MisplacedJoiner = A hyphen or an apostrophe must stand between two letters
PatternProblem-MustShowEnds = With `show_ends` a pattern shows the first and last letters and no others, like ш______я
PatternProblem-MustShowNothing = Without `show_ends` a pattern shows no letter
PatternProblem-SpacedOut = In a phrase a space parts words, and this mask has one after every place. Leave out the spaces within a word, or put / between the words

WordMessage-Plural = { $word } is a plural, and the word must be singular.
WordMessage-Inflected = { $word } is an inflected form, and the word must be in the nominative singular.
WordMessage-ProperName = { $word } is a name, and the word must be a common noun.
WordMessage-NotANoun = { $word } is not a noun.
WordMessage-Unknown = { $word } is not in the lexicon.
WordMessage-NotInAlphabet = { $cause }.
WordMessage-Length = A word has 3 to 32 letters, and this one has { $letters }.
WordMessage-PhraseLength = A phrase has at least 3 letters and at most 64 characters, and this one has { $letters } and { $characters }.
WordMessage-MisplacedJoiner = A hyphen or an apostrophe must stand between two letters.

ForeignCharacter-Latin = The Latin letter { $character } is not in the { $language } alphabet
ForeignCharacter-Cyrillic = The Cyrillic letter { $character } is not in the { $language } alphabet
ForeignCharacter-Other = { $character } is not in the { $language } alphabet
ForeignCharacter-Unlisted = { $character } ({ $point }) is not in the game's alphabet
ForeignCharacter-Space = A space is not in the game's alphabet, and `phrases` is off

LanguageName-Ukrainian = Ukrainian
LanguageName-Russian = Russian
LanguageName-English = English

HangmanFlaw-NoWord = No word is written here.
HangmanFlaw-WrongPattern = The word was announced as { $announced }, but { $word } starts as { $due }.
HangmanFlaw-LetterDenied = The letter { $letter } was denied, but it is { $truth }.
HangmanFlaw-HiddenLetterDenied = The letter { $letter } was denied in the hidden part of the word, but it is { $truth }.
HangmanFlaw-LetterMisplaced = The letter { $letter } was said to be { $given }, but it is { $truth }.
HangmanFlaw-WordDenied = The guess "{ $word }" was called wrong, but it is the word.
HangmanFlaw-WrongWordAccepted = The guess "{ $word }" was called right, but it is not the word.

Whereabouts-Nowhere = nowhere in the word
Whereabouts-Place = at place { $place }
Whereabouts-Places = at places { $places }

HangmanNote-WordNotKnown = Our lexicon does not know { $word } as a noun, which proves nothing.
HangmanNote-YoApart = The record fits a game with е and ё kept apart, and was judged as one.
HangmanNote-JoinersSkipped = The record fits a game with places counted without hyphens and apostrophes, and was judged as one.
HangmanNote-YoApartAndJoinersSkipped = The record fits a game with е and ё kept apart, and places counted without hyphens and apostrophes, and was judged as one.
HangmanNote-SpacesSkipped = The record fits a game with places counted without spaces, hyphens and apostrophes, and was judged as one.
HangmanNote-YoApartAndSpacesSkipped = The record fits a game with е and ё kept apart, and places counted without spaces, hyphens and apostrophes, and was judged as one.

PuzzleLine-Places = place   { $numbers }
PuzzleLine-Word = word    { $letters }
PuzzleLine-ClosedWord = word     (not open)
PuzzleLine-Mask = mask    { $letters }
PuzzleLine-Misses = misses   { $misses }
PuzzleLine-NoMisses = misses   none

GameRefusal-NothingAnnounced = Nothing is announced in this game. Leave the pattern out.

ResultClause-Win = { $winner } wins ({ $reason })
ResultClause-Draw = a draw ({ $reason })
ResultClause-Void = void, both have lost ({ $reason })

AuditRefusal-FileTooLarge = A log or a record has at most 1 MiB. Audit one game at a time.
AuditRefusal-TooManyReceipts = Send at most 1000 `earlier_receipts`. The latest proves the most.
AuditRefusal-NoLogOrRecord = Send either `log`, with any `earlier_receipts`, or `record`.
AuditRefusal-NoEvents = A log has `format` 1 and `events`, a list of objects. Export it again.
AuditRefusal-Unsupported = This log has { $what }. Audit it with a newer release of paper-referee.
AuditRefusal-GameNotUnderKind = Put the game under `{ $kind }`, and nothing beside it.
AuditRefusal-TooManyMoves = A record has at most { $most } moves. Send one game at a time.
AuditRefusal-OutOfTurn = It is by { $seat }, but it was the turn of { $mover }. Check it and the answer before it.
AuditRefusal-ReceiptOfUnknownKey = `earlier_receipts[{ $index }]` is signed with a key that is not among the server's keys. Keep it: if this server gave it to you, the server has dropped a key, and may have changed its history too. Check it against the keys that you saved with it, with `paper-referee audit --jwks`.
AuditRefusal-ReceiptForged = `earlier_receipts[{ $index }]` is damaged or forged. Send it exactly as the server gave it.
AuditRefusal-ReceiptOfOtherGame = `earlier_receipts[{ $index }]` is for another game. Send only this game's receipts.

Unsupported-Format = a later format
Unsupported-Event = an event of the unknown type { $name }
Unsupported-Kind = the unknown kind { $name }
Unsupported-Version = a later `{ $field }`

LogPlace-Log = In the log

LogFault-Gap = Event { $seq } is missing or out of place.
LogFault-BrokenLink = Event { $seq } does not give its hash, so it or what stood before it was changed.
LogFault-BadSignature = The receipt is not one that the server signed.
LogFault-ReceiptMismatch = The receipt is for event { $seq } of game { $game_id }, and not for this log's end.
LogFault-Rewritten = An earlier receipt vouches for an event { $seq } that this log does not have.
LogFault-RewrittenUnchecked = An earlier receipt vouches for an event { $seq } that this log does not have. Its signature was not checked.
LogFault-NotCreated = The log does not start with the game's `created`.
LogFault-NoStart = The log has no start.
LogFault-UnreadableEvent = Event { $seq } cannot be read: { $cause }.
LogFault-CutShort = The log lacks what must follow its last event.
LogFault-SealMismatch = The sheet of { $seat } does not match its seal.
LogFault-LotMismatch = The secret of the lot does not match `lot_seal`.
LogFault-Differs = Event { $seq } should be { $due }.
LogFault-NotAllowed = The rules do not allow event { $seq } (`{ $name }`) here. { $cause }

ReplayRefusal-Unprompted = Nothing before it calls for it.
ReplayRefusal-OutageTooLong = The outage is longer than the time since the last event.
ReplayRefusal-Late = It came after the deadline.
ReplayRefusal-NoDeadlinePassed = No deadline had passed.
ReplayRefusal-UnfitStart = Its seat, its versions or its `lot_seal` do not fit the game.
ReplayRefusal-Repeat = It repeats an earlier event.

TermsRefusal-MoveSeconds = Set `move_seconds` between 1 and 1209600 (14 days).
TermsRefusal-DisputeSeconds = Set `dispute_seconds` between 1 and 1209600 (14 days).
TermsRefusal-ClockSeconds = Set `clock.seconds` between 1 and 1209600 (14 days).
TermsRefusal-ClockIncrement = Set `clock.increment` between 0 and 86400 (a day).
TermsRefusal-RulesNotForPaper = These rules are played `refereed` only. Leave `mode` out.
TermsRefusal-BotOnPaper = The built-in player plays `refereed` only. Leave `mode` or `house` out.
TermsRefusal-SeveralOpponents = Give at most one of `opponent`, `house` and `invite`.
TermsRefusal-OpponentsOfClosedGame = `opponents` is only for a game whose opponent is not chosen yet. Leave it out.
TermsRefusal-RatedBot = A `rated` game needs two accounts. Leave `rated` or `house` out.
TermsRefusal-RatedWithoutLot = A `rated` game needs `first_move` by `lot`.
TermsRefusal-RatedVariant = A `rated` game needs the default rules. Leave the variants or `rated` out.
TermsRefusal-RatedMoveSeconds = A `rated` game needs `move_seconds` of 10 or more.
TermsRefusal-RatedClock = A `rated` game needs `clock.seconds` of 60 or more.
TermsRefusal-RatedDisputeSeconds = A `rated` game needs `dispute_seconds` of at least `move_seconds` and 60.

PlayRefusal-BadNonce = Write the `nonce` as up to 64 hex digits.
PlayRefusal-OwnGame = You created this game and sit in it. Another player must join.
PlayRefusal-OthersChallenge = This game is a challenge to another player. Join another.
PlayRefusal-SeatsTaken = Both seats are taken. Join another game, or create one.
PlayRefusal-NotChallenged = Only a challenged player can decline. A player at the game can abort.
PlayRefusal-JoinedAlready = You have joined already. Abort the game before play, or resign during it.
PlayRefusal-TooLateToAbort = Play has started, so the game cannot be aborted. Resign during play instead.
PlayRefusal-SheetIsIn = Your sheet is in, and cannot be changed. Play on with it.
PlayRefusal-NobodyJoined = Nobody has joined yet. Hand in your sheet once `status` is `setup`.
PlayRefusal-NotTheSetter = The other player sets the sheet in this game. Wait for play to start.
PlayRefusal-SealOutsidePaper = A `seal` is for paper games. Hand in the sheet itself.
PlayRefusal-BadSeal = Write the `seal` as the 64 hex digits of a SHA-256.
PlayRefusal-ServerAnswers = The server answers in a refereed game. Make a move when it is your turn.
PlayRefusal-AnsweredAlready = You have answered that already, and an answer cannot be changed.
PlayRefusal-OtherMoveAsked = That is not what was asked. Answer what `pending` shows.
PlayRefusal-NothingAsked = Nothing waits for an answer. See `awaiting` for who must do what.
PlayRefusal-GameOver = This game is over. Create a new one.
PlayRefusal-PlayEnded = Play has ended. See `awaiting` for the steps of the review.
PlayRefusal-NotStarted = Play has not started. See `awaiting` for who must do what first.
PlayRefusal-NotYourTurn = It is the other player's turn. Wait until `awaiting` names your seat.
PlayRefusal-NotAPlayer = You do not play in this game. Join one first.
PlayRefusal-MoveBeforeStart = A move comes before the start.
PlayRefusal-TooEarlyToAbort = The other player still has time to begin. If they have not by { $from }, abort.
PlayRefusal-GiftSeconds = Set `seconds` between 1 and 86400 (a day).
PlayRefusal-GiftsTooLong = You can give your opponent a day at most in one game. The `seconds` that you have left to give: { $left }.
PlayRefusal-TooManyGifts = You have given time as often as one game allows: { $most }.
PlayRefusal-GiftInTournament = Time cannot be given in a tournament, as the other players would have to wait too.
PlayRefusal-AnswerFirst = The last { $action } has no answer yet. Answer it first.
PlayRefusal-AwaitAnswer = The last { $action } has no answer yet. Wait for it.

DisputeRefusal-NothingProven = The answers so far prove no violation. Play on: sheets open at the end. If you are sure of a lie, settle it now: resign, then inspect with this same claim. You win if a violation is found, and lose if none is.
DisputeRefusal-NoAnswersGiven = The other player gives no answers in this game, so none can be false. Play on.
DisputeRefusal-CannotInspect = It is not your time to inspect. See `awaiting` for who must do what.
DisputeRefusal-CannotAccept = It is not your time to accept. See `awaiting` for who must do what.
DisputeRefusal-CannotTrack = It is not your time to hand in a tracking sheet. See `awaiting` for who must do what.
DisputeRefusal-NothingToReveal = Only a player who sent a `seal` reveals. A sheet that the server holds opens by itself.
DisputeRefusal-TooLateToReveal = The time to open your sheet is over. See `awaiting` for what is left to do.
DisputeRefusal-TooEarlyToReveal = Reveal once `status` is `review`.
DisputeRefusal-TrackingIsIn = Your tracking sheet is in, and cannot be changed. Wait for the other.
DisputeRefusal-BotCannotPeek = The built-in player is never given your sheet. Check the audit instead.
DisputeRefusal-PeekingBeforePlay = Peeking can be claimed during play or review. Before play, abort the game.
DisputeRefusal-NoClaimToAnswer = No peeking claim waits for your answer. See `awaiting` for who must do what.
DisputeRefusal-ModeratorPlays = You play in this game. Leave the claim to another moderator.
DisputeRefusal-NoClaimToDecide = A moderator decides only a denied claim in a rated game. Pick one from GET /v1/claims.
DisputeRefusal-BadSalt = Write the `salt` as up to 128 hex digits, as it was sealed.
DisputeRefusal-SheetTooLong = A `sheet` has at most 2048 bytes. Send the one that was sealed.
DisputeRefusal-SealMismatch = This sheet and salt do not give your seal. Send both byte for byte as they were sealed, and try again.

BrokenGame-NoSheet = The game needs a sheet here, which is missing.
BrokenGame-NoLot = The game needs the lot here, which is missing.
BrokenGame-NoOpening = The game needs the opening of a sheet here, which is missing.
BrokenGame-NoAnswer = The game needs an answer here, which is missing.
BrokenGame-NoStart = The stored log does not start with `created`.
BrokenGame-UnreadableEvent = A stored event cannot be read: { $cause }.

ReportLine-Title =
    Game { $id }: { $kind }, { $mode }, { $events } { $events ->
        [one] event
       *[other] events
    }.
ReportLine-OfRecord = Record of a game played elsewhere.
ReportLine-NotIntact = The log is NOT intact.
ReportLine-Signed = The log is intact, and its signature is valid.
ReportLine-Unchecked = The log is intact, but its signature was not checked.
ReportLine-UncheckedWarning = Warning: without a checked signature, anyone could have written this log. Blame nobody until it has been checked against the keys of the server that it came from.
ReportLine-Faults = Faults in the log
ReportLine-Fault = { $code }, event { $seq }: { $message }
ReportLine-Sheet = Sheet of { $seat }
ReportLine-Findings = Findings
ReportLine-Finding = { $seat }, { $code }: { $message }
ReportLine-FindingAtEvent = { $seat }, { $code }, event { $seq }: { $message }
ReportLine-FindingAtMove = { $seat }, { $code }, { $number }: { $message }
ReportLine-Ruling = Ruling
ReportLine-Step = step { $rule }: { $message }
ReportLine-Note = note: { $message }
ReportLine-Verdict = { $Seat }: { $verdict }
ReportLine-VerdictWithReason = { $Seat }: { $verdict }, because { $reason }
ReportLine-FinalResult = Result: { $result }
ReportLine-ProvisionalResult = Provisional result: { $result }
ReportLine-NoResult = No result.
ReportLine-NoResultFollows = No result follows from this log.
ReportLine-NoResultYet = No result yet: the game is unfinished.

UnverifiedReason-SheetNotOpen = the sheet is not open
UnverifiedReason-SheetMissing = the sheet was opened, but is missing from this log or does not match its seal
UnverifiedReason-SheetNotGiven = no sheet was given
UnverifiedReason-WordNotKnown = our lexicon does not know the word as a noun
UnverifiedReason-LogNotFollowed = the log has a fault, and could not be judged to its end

FindingMessage-MissedTurn = { $Seat } let the time for a move or an answer run out.
FindingMessage-Peeking = { $Seat } saw the other player's sheet.
FindingMessage-SheetWithheld = { $Seat } was asked to open its sheet, and did not.
FindingMessage-SheetAltered = The sheet of { $seat } is not the one it had at the start.
FindingMessage-ImpossibleAnswers = No legal sheet fits all the answers that { $seat } gave, so they cannot all be fair.
FindingMessage-SheetNotInLog = This was found when the sheet of { $seat } was inspected. The sheet is not in this log.

StepMessage-MissedTurn = { $Seat } missed a turn, which ended the game.
StepMessage-MissedTurnExcused = { $Seat } missed a turn, which ended the game. It does not count, as the other player broke the rules.
StepMessage-RuleBroken = { $Seat } was shown to have broken a rule, which ended the game.
StepMessage-InspectionAwaited = { $Seat } may inspect, or accept.
StepMessage-SheetAwaited = { $Seat } must open its sheet.
StepMessage-Accepted = { $Seat } accepted without inspecting.
StepMessage-NothingFound = Nothing was found against { $seat }.
StepMessage-ResultStands = The result stands: { $result }.
StepMessage-NewResultStands = The new result stands: { $result }.
StepMessage-WinPasses = { $From } broke the rules ({ $violations }), so the win passes to { $to }.
StepMessage-BothViolated = Both broke the rules: { $one } ({ $by_one }) and { $other } ({ $by_other }).
StepMessage-TrackingAwaited = Each hands in a tracking sheet.
StepMessage-TrackingRight = The tracking sheet of { $seat } matches the answers given.
StepMessage-TrackingWrong = The tracking sheet of { $seat } differs from the answers given.
StepMessage-TrackingMissing = The tracking sheet of { $seat } was not handed in.
StepMessage-CrossCheckWon = { $Seat } kept the true record, and wins.
StepMessage-Void = The game is void, and both have lost.
StepMessage-MoveRepeated = { $Number } repeats an earlier one, and counts for nothing.
StepMessage-MovesIgnored = The game ended with { $last }, so the moves after it are ignored.
StepMessage-SearchUndecided = The search for a sheet that fits the answers of { $seat } ran out, which proves nothing.
StepMessage-PeekingUndecided = A claim that { $seat } peeked is undecided.
StepMessage-ShownLetter = { $Number } got a "no" for the letter { $letter }, which was shown from the start. It was not counted as a miss.
StepMessage-WordNotKnown = { $note }
StepMessage-Convention = { $note }

ProofRefusal-NotAProof = This does not start with `c2sp.org/tlog-proof@v1`. Save what `GET /v1/games/{"{"}id{"}"}/proof` answers.
ProofRefusal-Damaged = The proof's { $part } is missing or cannot be read. Fetch the proof again.
ProofRefusal-BadKey = { $key } is not a verifier key. Take one from the `keys` of `GET /v1/archive`.
ProofRefusal-OfRecord = A record was played elsewhere, so no archive holds it. Give an exported log.
ProofRefusal-OfRedaction = The proof is of a redaction, and says nothing of the game's log.
ProofRefusal-OfOtherGame = The archive's entry is for another game, { $game_id }.
ProofRefusal-LogUnfinished = The log was exported before the game ended. Export it again.

ProofPart-Entry = entry
ProofPart-Index = index
ProofPart-Path = list of hashes
ProofPart-Checkpoint = checkpoint

ProofFault-NotIncluded = The proof's hashes do not lead from its entry to its checkpoint.
ProofFault-Forged = The proof's checkpoint is not one that the server signed.
ProofFault-OtherEnd = The archive says that the game ended with an event { $seq } that this log does not end with.

ProofLine-Valid = The game is entry { $index } of { $size } in the archive { $origin }, and the checkpoint's signature is valid.
ProofLine-Unchecked = The proof names entry { $index } of the archive { $origin }, but no known key has signed its checkpoint.
ProofLine-Faulty = The proof does NOT hold.

AccountRefusal-BadToken = The token is not valid, or has expired or been revoked. Refresh it, or sign in again.
AccountRefusal-TicketAsToken = A ticket works only as `?ticket=`. Send an access token.
AccountRefusal-NoTicket = This is no ticket. Get one from POST /v1/me/tickets.
AccountRefusal-NotOwnPlayer = `Referee-As` names none of your managed players. Send the `id` of one.
AccountRefusal-LacksScope = This API token lacks the scope `{ $scope }`. Create one that has it.
AccountRefusal-NeedsSession = An API token cannot manage the account. Sign in with the password.
AccountRefusal-NotForManagedPlayer = A managed player cannot do this. Leave `Referee-As` out.
AccountRefusal-UnusableKey = The signing key cannot be used: { $cause }.
AccountRefusal-NoSuchPlayer = No player is called { $name }. Check the spelling.
AccountRefusal-Suspended = The account { $name } is suspended. Ask the server's operator.
AccountRefusal-NoSuchManagedPlayer = You manage no player of that name. See GET /v1/me/players.
AccountRefusal-PasswordLength =
    { $field } has { $length } { $length ->
        [one] character
       *[other] characters
    }. Choose one of 8 to 256.
AccountRefusal-HashingFailed = Hashing failed: { $error }.
AccountRefusal-TooManyWrongPasswords = Too many wrong passwords were tried for this name. Wait { $seconds } s.
AccountRefusal-NameTaken = The name { $name } is taken, or once was. Choose another.
AccountRefusal-WrongConfirmation = { $field } is wrong. Send the account's present password.
AccountRefusal-WrongPassword = The username or the password is wrong. Check both, or register first.
AccountRefusal-BadRefreshToken = This refresh token is not valid, or its session has ended. Sign in again.
AccountRefusal-RefreshTokenReused = This refresh token was used before, so its session has been ended. Sign in again.
AccountRefusal-NoScopes = `scopes` is empty. Name `read`, `play` or `manage`.
AccountRefusal-NoSuchToken = You have no such token. See GET /v1/me/tokens.
AccountRefusal-BadUsername = Choose another `username`: { $cause }. Use 3 to 32 Latin or Cyrillic letters (one script), digits, _ or -.
AccountRefusal-InvisibleDisplayName = `display_name` has no visible character. Write a name, or send an empty string to have none.

UsernameFault-Character = it holds { $character }
UsernameFault-Length =
    it has { $length } { $length ->
        [one] character
       *[other] characters
    }
UsernameFault-MixedScripts = it mixes Latin and Cyrillic letters

CommonRefusal-BadLimit = Set `limit` between 1 and { $largest }.
CommonRefusal-BadCursor = This `cursor` is not from this list. Send its `next_cursor` unchanged.
CommonRefusal-UnreadableValue = A stored value cannot be read: { $cause }.
CommonRefusal-EmptyText = { $field } is empty. Write 1 to { $longest } characters.
CommonRefusal-TextTooLong = { $field } is too long. Keep it to { $longest } characters.
CommonRefusal-ControlCharacter = { $field } holds the control character U+{ $number }. Take it out.
CommonRefusal-KeyReused = This `Idempotency-Key` came with another body. Use a new key.
CommonRefusal-Busy = The server has too much of this work waiting. Try again in a moment.
CommonRefusal-JobFailed = The server failed. Tell its operator the `X-Request-Id` of this answer.

CapRefusal-UnfinishedGames = The cap of { $most } unfinished games is reached. Finish or abort one first.
CapRefusal-PairedGames = The cap of { $most } unfinished pairings of one member is reached. Wait until one has ended.
CapRefusal-Challenges = The cap of { $most } waiting challenges from one owner's players to another's is reached. Abort one first.
CapRefusal-Seeks = The cap of { $most } waiting seeks is reached. Delete one first.
CapRefusal-ApiTokens = The cap of { $most } API tokens is reached. Delete one first.
CapRefusal-Webhooks = The cap of { $most } webhooks is reached. Delete one first.
CapRefusal-Streams = The cap of { $most } open streams and long polls is reached. Close one, or use the account's stream for all games.
CapRefusal-ManagedPlayers = The cap of { $most } managed players is reached. Delete one first.
CapRefusal-Groups = The cap of { $most } groups of one owner is reached. Use one that you have.
CapRefusal-Members = The cap of { $most } members of a group is reached. Ask its owner to remove one.
CapRefusal-Tournaments = The cap of { $most } running or scheduled tournaments in a group is reached. Cancel one, or wait.

EngineRefusal-HistoryChanged = The database was replaced while this game was read. Send the request again.
EngineRefusal-Flooded = Too many requests are changing this game. Send yours again.
EngineRefusal-EmptyDraft = A new game has no event.
EngineRefusal-NoSuchGame = There is no such game. Check its id.
EngineRefusal-OtherKind = This route is for { $route }, and this is a game of { $kind }.
EngineRefusal-RulesNotAccepted = You were paired into a game with other rules than the traditional ones, and your usual sheet may be illegal in it. Read its `rules`, then send the seal with `"accept_rules": true`.
EngineRefusal-MoveLost = A move that was taken is not in the game.

GroupRefusal-NoSuchGroup = There is no such group. Check its id.
GroupRefusal-NoSuchTournament = There is no such tournament. Check its id.
GroupRefusal-NotOwner = Only the group's owner can do this. Ask the owner.
GroupRefusal-WrongInviteCode = This is not the group's `invite_code`. Ask its owner for the present one.
GroupRefusal-CannotRemove = Only the group's owner, or the member, can end a membership.
GroupRefusal-NotMember = { $name } is not a member of this group. Joining takes its `invite_code`.
GroupRefusal-NamedTwice = `players` names { $name } twice. List each once.

SweepRefusal-MovedOn = The game has moved on.

LeagueRefusal-BadSize = List 2 to 64 `players`, and set `games_per_pair` between 1 and 100.
LeagueRefusal-TooManyGames = A tournament has at most { $most } games. Lower `games_per_pair`, `round_count` or `best_of`.
LeagueRefusal-AlreadyFinished = This tournament has finished, and cannot be cancelled.
LeagueRefusal-SeatsPlayers = The tournament seats the players. Leave `opponent`, `house`, `invite`, `players` and `group` out of `game`.
LeagueRefusal-BadField = List 2 to { $most } `players`, or set `starts_at` and let them enter.
LeagueRefusal-WrongOption = `{ $option }` is only for the `format` `{ $format }`. Leave it out, or change the format.
LeagueRefusal-OutOfRange = Set `{ $option }` between 1 and { $most }.
LeagueRefusal-EvenBestOf = `best_of` must be odd, such as 1, 3 or 5.
LeagueRefusal-StartInThePast = `starts_at` is in the past. Set a later time, or leave it out to start now.
LeagueRefusal-NotYourEntry = Only the group's owner, or the member, can enter or withdraw a member.
LeagueRefusal-WithdrawnByOwner = The group's owner withdrew you, so only the owner can enter you again.
LeagueRefusal-AlreadyStarted = It is too late to enter: this tournament has started, and only a Swiss takes late entries.
LeagueRefusal-NoRoundLeft = It is too late to enter: the last round has started.
LeagueRefusal-Over = It is too late: this tournament has finished or was cancelled.
LeagueRefusal-Full = This tournament is full: one more entrant would pass its cap on players or on games.
LeagueRefusal-NotEntered = { $name } has not entered this tournament.
LeagueRefusal-PairingFailed = The round could not be paired. Try again.

MatchmakingRefusal-BlocksSelf = You cannot block yourself. Name another player.
MatchmakingRefusal-Blocked = That player has blocked you. Play someone else.
MatchmakingRefusal-OwnBlock = You have blocked that player or their owner. Unblock them, or play someone else.
MatchmakingRefusal-OnlyHumans = This game is for humans only, and your account is a bot. Join another.
MatchmakingRefusal-OnlyBots = This game is for bots only. Join another.
MatchmakingRefusal-BadPlayers = `players` takes two usernames and a `group`, and no `opponent`, `house` or `invite`.
MatchmakingRefusal-BadOpponent = Name another account as `opponent`. For the built-in player, send `house`.
MatchmakingRefusal-OpponentDeleted = That player's account is deleted. Challenge another.
MatchmakingRefusal-BotInGroup = The built-in player is in no group. Leave `group` or `house` out.
MatchmakingRefusal-NeedsInviteCode = This game is by invitation. Send the `invite_code` that its creator has.
MatchmakingRefusal-RulesNotAccepted = This game has other rules than the traditional ones, and your usual sheet may be illegal in it. Read its `rules`, then join with `"accept_rules": true`.
MatchmakingRefusal-NotFinished = Only a finished game has a rematch. Finish this one, or create a new game.
MatchmakingRefusal-NoSuchSeek = You have no such seek, or it has expired. Post a new one.
MatchmakingRefusal-SeekNamesOpponent = A seek finds its own opponent, so it could never be met. Leave `opponent`, `house`, `invite` and `players` out.
MatchmakingRefusal-SeekPaired = This seek has led to game { $game }. Play it, or abort it.

ModerationRefusal-OwnGame = You or one of your managed players play in this game. Leave the claim to another moderator.
ModerationRefusal-NoReason = `reason` is empty. Tell the players why.
ModerationRefusal-NotModerator = Only a moderator can do this. Ask the server's operator for the role.

OperatorRefusal-BuiltInPlayer = That is the built-in player. Name an account.
OperatorRefusal-NoPassword = A managed player has no password. Its owner acts for it.
OperatorRefusal-SheetsInUse = This game still needs its sheets. Remove them once it has ended.

RatingRefusal-NotOnBoard = That player is not on this leaderboard. It takes a rated game.
RatingRefusal-NotActive = That player is not on this leaderboard. It takes a rated game since `active_since`.
RatingRefusal-NotOnClubBoard = That player is not on this leaderboard. It takes a finished game in the group, within the season.
RatingRefusal-NoResult = Game { $game } has no result to rate.

StreamRefusal-HistoryLost = The events that were sent are no longer in the log.
StreamRefusal-TooManyStreams = This server has too many open streams. Try again shortly.

ArchiveRefusal-BadTileAddress = No tile has such an address. One is written like `0/000`, `0/x001/234` or `entries/017.p/5`.
ArchiveRefusal-NoSuchTile = The archive does not have this tile yet. Its checkpoint says how far it goes.
ArchiveRefusal-NotEntered = The game is not in the archive yet. It is entered within 5 s of its end.
ArchiveRefusal-BadLimit = Send a `limit` from 1 to { $largest }.

StoreRefusal-QueryFailed = The server failed. Tell its operator the `X-Request-Id` of this answer.
StoreRefusal-Unreachable = The database does not answer. Send the request again in a moment.

WebhookRefusal-NotAUrl = Write `url` like https://example.org/hook, in up to 2000 characters, with no username or password.
WebhookRefusal-NotHttps = `url` must start with https://. Plain http works only in networks that the server's operator has listed.
WebhookRefusal-NotPublic = `url` does not lead to a public address. Give another, or ask the server's operator to allow its network.
WebhookRefusal-NoSuchWebhook = You have no such webhook. See GET /v1/me/webhooks.

OauthRefusal-BadRedirect = The app gave no usable `redirect_uri`. It must be an https address, or an http one on loopback, with no fragment and no username.
OauthRefusal-BadClient = The app must give a `client_id` of 1 to 200 characters.
OauthRefusal-BadParameter = The parameter `{ $name }` is missing, too long or repeated.
OauthRefusal-BadResponseType = `response_type` must be `code`.
OauthRefusal-BadChallenge = Send `code_challenge_method=S256`, and a `code_challenge` of 43 base64url characters.
OauthRefusal-BadScope = `scope` lists any of `read`, `play` and `manage`, parted by spaces.
OauthRefusal-BadGrantType = `grant_type` must be `authorization_code`.
OauthRefusal-BadCode = The code is unknown, has expired or has been used. Start the sign-in again.
OauthRefusal-CodeMismatch = `code_verifier`, `client_id` or `redirect_uri` is not the one that the code was given for. Start the sign-in again.
OauthRefusal-Denied = The user did not allow it.
OauthRefusal-ConsentExpired = This page has expired. Go back to the app, and start the sign-in again.
OauthRefusal-CrossSite = This form was sent from another site. Go back to the app, and start the sign-in again.

## Codes

code-wrong_size = wrong size
code-wrong_coordinates = wrong coordinates
code-wrong_fleet = wrong fleet
code-ships_touch = ships touch
code-unreadable_sheet = unreadable sheet
code-illegal_word = illegal word
code-wrong_pattern = wrong pattern
code-sheet_altered = sheet altered
code-sheet_withheld = sheet withheld
code-false_answer = false answer
code-impossible_answers = impossible answers
code-missed_turn = missed turn
code-peeking = peeking
code-fleet_sunk = fleet sunk
code-word_guessed = word guessed
code-hanged = hanged
code-attempts = attempts
code-resignation = resignation
code-violation = violation
code-cross_check = cross check
code-miss = miss
code-hit = hit
code-sunk = sunk
code-shot = shot
code-guess = guess
code-battleship = battleship
code-hangman = hangman
code-refereed = refereed
code-paper = paper
code-clean = clean
code-violated = violated
code-unverified = unverified
code-unanswered = unanswered
code-admitted = admitted
code-denied = denied
code-referred = referred
code-upheld = upheld
code-dismissed = dismissed
code-lapsed = lapsed
code-win = win
code-draw = draw
code-loss = loss
code-running = running
code-scheduled = scheduled
code-finished = finished
code-cancelled = cancelled
code-base = base
code-post = post
code-beam = beam
code-rope = rope
code-head = head
code-body = body
code-left_arm = left arm
code-right_arm = right arm
code-left_leg = left leg
code-right_leg = right leg
code-left_foot = left foot
code-right_foot = right foot

## Error codes

title-malformed_json = Not JSON
meaning-malformed_json = The body is not JSON in UTF-8 or UTF-16. The detail names the line and the column.
title-unauthenticated = Not signed in
meaning-unauthenticated = The token is missing, wrong, expired or revoked, or the password is wrong at sign-in. Refresh the session or sign in.
title-forbidden = Not yours to do
meaning-forbidden = The caller is known but may not do this: not a player of the game, not a member, blocked, suspended, or without the scope, the invite code or the present password.
title-not_found = Not found
meaning-not_found = There is no such route, game, player or other thing. Check the address.
title-method_not_allowed = Wrong method
meaning-method_not_allowed = The route exists, but not with this method. The Allow header lists those that it takes.
title-username_taken = Name taken
meaning-username_taken = Someone has or had this name, in any case or Unicode form. Choose another.
title-game_full = Game full
meaning-game_full = Both seats are taken. Join another game.
title-not_started = Not started
meaning-not_started = The game still waits for a player or a sheet. Its awaiting list says for whom.
title-not_your_turn = Not your turn
meaning-not_your_turn = It is the other player's turn. Wait until the awaiting list names your seat.
title-answer_pending = Answer pending
meaning-answer_pending = In a paper game the last move must be answered before another is made.
title-game_over = Game over
meaning-game_over = Play has ended, or the game was aborted. Repeating a move that took effect still answers 200.
title-already_sealed = Already sealed
meaning-already_sealed = You have handed in another sheet, and a sheet cannot be changed.
title-not_allowed_now = Not allowed now
meaning-not_allowed_now = The action does not suit the game's kind, mode or present step, or a cap is reached. The detail says which.
title-too_large = Too large
meaning-too_large = The body or the record is over its limit, which the detail states.
title-invalid_request = Invalid request
meaning-invalid_request = A field, a parameter or a header is unknown, missing or out of range. The detail names it.
title-invalid_cell = No such cell
meaning-invalid_cell = The cell is not on the field. Write a column letter and a row from 1 to 10.
title-wrong_alphabet = Wrong alphabet
meaning-wrong_alphabet = The column letter is of the other alphabet, where it could mean another column. Use the game's letters, or numbers.
title-invalid_letter = No such letter
meaning-invalid_letter = The guess is not one letter of the game's alphabet. Look-alikes from other alphabets are refused too.
title-illegal_fleet = Illegal fleet
meaning-illegal_fleet = The fleet breaks the rules, or the field cannot be read. The violations list has every fault, with its cells.
title-illegal_word = Illegal word
meaning-illegal_word = The word is not one that the rules allow. The reason field says why.
title-seal_mismatch = Seal mismatch
meaning-seal_mismatch = The sheet and the salt do not give the seal. Nothing is logged, and you may try again until the deadline.
title-claim_unfounded = Claim unfounded
meaning-claim_unfounded = The answers so far do not prove a violation. Play on, and inspect the sheet at the end. If you are sure of a lie, resign, then inspect.
title-idempotency_mismatch = Key used before
meaning-idempotency_mismatch = This Idempotency-Key came with another body within the last day. Use a new key.
title-unsupported_log = Log too new
meaning-unsupported_log = The log has a format, a version or an event that this release does not know. Audit it with a newer one.
title-rate_limited = Too many requests
meaning-rate_limited = A rate limit is reached. The same request works after the seconds in Retry-After.
title-internal = Server fault
meaning-internal = The server failed. Give its operator the X-Request-Id of the answer.
title-unavailable = Unavailable
meaning-unavailable = The database does not answer. A game action may or may not have taken effect, and is safe to send again after Retry-After.

## The audit of an export

export-line = line { $number }
export-lacks-game = The proof is for game { $game }, whose log is not in this file.
export-summary = Games: { $games }. Clean: { $clean }. With a finding or a fault: { $found }. With an unverified seat or signature: { $unverified }. Redactions: { $redactions }. Unusable lines: { $unusable }.
export-unchecked = Warning: no signature was checked, so anyone could have written these logs. Add --jwks.

## Where a game stands

phrase-and = { $first } and { $second }
player-deleted = a deleted player
player-absent = an empty seat
player-of-seat = Seat { $number }
player-bot = bot
how-fleet-sunk = by sinking the fleet
how-word-guessed = by guessing the word
how-hanged = as the guesser is hanged
how-attempts = on attempts
how-forfeit = by forfeit, as the other player has left
how-resignation = by resignation
how-missed-turn = on a missed turn
how-violation = on a violation
how-cross-check = after the cross-check
result-win = { $who } wins { $how }.
result-draw = A draw { $how }.
result-void = Void: both broke the rules, and both have lost.
task-join = join
task-fleet = place a fleet
task-word = set a word
task-shot = fire
task-guess = guess
task-answer = answer
task-claim = inspect or accept
task-reveal = open the sheet
task-tracking = hand in a tracking sheet
task-decision = admit or deny peeking
aborted-by = { $who } aborts the game.
aborted-declined = { $who } declines.
declined-later = The reason: not now.
declined-rules = The reason: the rules.
declined-time = The reason: the time limits.
declined-no-bots = The reason: no games against bots.
declined-other = The reason is not given.
aborted-forfeit = { $who } forfeits the game.
aborted-both-forfeit = Both players forfeit the game.
aborted-timeout = The time runs out before play.
aborted-by-nobody = The game is aborted.
aborted-winner = { $who } wins by forfeit.
aborted-both-lose = Both lose by forfeit.
aborted-no-winner = Nobody wins or loses.
state-wait = { $who } to { $task }
state-waiting = Waiting for { $waits }.
state-aborted = Aborted before play.
state-aborted-because = Aborted before play: { $how }
state-open = Waiting for a second player.
state-challenge = Waiting for the challenge to be accepted.
state-for-now = For now: { $result }
state-not-final = The result is not final.
state-referee = The referee has the turn.

## Pictures

picture-fact = { $label }: { $fact }
picture-afloat = { $who }: { $ships } afloat
picture-sheet-of = The sheet of { $seat }
picture-word-of = The word of { $who }
picture-ships = Ships
picture-hits = Hits
picture-sunk = Sunk
picture-misses = Misses
picture-last-shot = Last shot
picture-faulty-cells = Named in a finding
picture-word = Word
picture-last-guess = Last guess
picture-pending = Not yet answered
picture-hint = Hint
picture-mask = Mask
picture-drawn = Drawn
picture-faulty-places = Places named in a finding
picture-parts-drawn = { $drawn } of { $all }
picture-in-all = … { $count } in all

## The games and their rules

battleship-title = Battleship
battleship-legend = A dot is a miss and a cross a hit.
hangman-title = Hangman
board-guessers = Hangman guessers
board-setters = Hangman setters
board-attempts = Hangman on attempts
rule-rated = rated
rule-unrated = unrated
rule-clock = clock { $time }
rule-clock-increment = clock { $time } + { $increment } s
rule-corner-touch = ships may touch by a corner
rule-square-ships = square ships
rule-bent-ships = bent ships
rule-size = field { $side }×{ $side }
rule-fleet = fleet { $lengths }
rule-side-touch = ships may touch
rule-no-extra-shot = no extra shot
rule-attempts = on attempts
rule-hidden-ends = ends not shown
rule-no-dictionary = no dictionary
rule-alphabet = alphabet { $letters }
rule-phrases = phrases
language-ukrainian = Ukrainian
language-russian = Russian
language-english = English

## A log's events

event-created = { $who } creates the game.
event-joined = { $who } joins.
event-lot-drawn = The lot falls to { $who }.
event-sealed = { $who } seals a sheet.
event-started = Play starts, and { $who } moves first.
event-move = { $who } { $action }.
event-move-answered = { $who } { $action }: { $answer }.
event-fires = fires at { $cell }
event-guesses = guesses “{ $guess }”
event-answers = answers “{ $played }”
event-left = { $who } has left, and forfeits the game.
event-resigned = { $who } resigns.
event-timed-out = { $who } does not { $task } in time.
event-deadline-extended = The server was down, so the deadline is extended.
event-time-given = { $giver } gives { $who } more time: { $time }.
event-inspected = { $who } inspects the other's sheet.
event-accepted = { $who } accepts the result.
event-tracking-filed = { $who } hands in a tracking sheet.
event-opened = The sheet of { $who } is opened.
event-peeking-claimed = { $who } is accused of peeking.
event-peeking-admitted = { $who } admits peeking.
event-peeking-denied = { $who } denies peeking.
event-peeking-upheld = The claim that { $who } peeked is upheld.
event-peeking-dismissed = The claim that { $who } peeked is not upheld.
event-violation-found = A violation by { $who } is found: { $violation }.
event-violation-withdrawn = A violation by { $who } stops counting: { $violation }.
event-finished = The game is finished: { $result }
guess-right = right
guess-wrong = wrong
guess-absent = not in the word
guess-only-shown = in no hidden place. The opening mask shows it, so this is not counted as a miss
guess-at = at { $places }
guess-at-and-shown = at { $places }. The opening mask also shows it

## Every page

site-language = English
site-languages = Language
site-skip = Skip to the content
site-nav = Site
site-leaderboards = Leaderboards
site-check = Check a dispute
list-next = Next page
list-previous = Previous page
games-recent = Recent games
games-none = No games yet.
games-older = Older games
column-player = Player
column-rating = Rating
column-games = Games
column-wins = Wins
column-draws = Draws
column-losses = Losses
column-points = Points
column-violations = Violations
column-among-tied = Among the tied
column-buchholz = Buchholz
column-sonneborn-berger = Sonneborn–Berger
column-board = Board
column-rank = Rank

## The front page, and the pages of errors

front-heading = { $kinds }, with a referee
front-introduction = Play through the API, from a bot, a chat or a page of your own. Every move goes into a log that anyone can replay, so a dispute ends with a proof.
front-api = Use the API
front-api-about = Register and play a whole game from the documentation page, or generate a client from <a href="/openapi.json">the OpenAPI document</a>.
front-check = Played on real paper? Type in the sheets and the moves, and see whether every answer was true.
errors-title = Error codes
errors-introduction = Every error of the API is <code>application/problem+json</code> with one of these codes. A later release may add more.
errors-detail = The <code>detail</code> of the answer names the cause in your request.
errors-front = The front page
errors-all = All error codes
errors-api = The API

## A game's page

game-title = { $kind }: { $first } and { $second }
game-and = and
game-group = group
game-tournament = tournament
game-live = Live
game-until = Until
game-clocks = Time left: { $who0 } { $left0 }, { $who1 } { $left1 }
game-at-event = The game at event { $seq }
game-steps = Step through the game
game-first = First
game-back = ← Back
game-next = Next →
game-last = Last
game-step = { $seq } of { $last }.
game-rings = One ring marks the last move, and a double ring a finding.
game-remarks = Hints, claims and notes
game-sheets = Opened sheets, as written
game-events = All events
game-save = Save the log
game-audit = Audit as JSON
remark-hint = The hint of { $who }
remark-note = The note with the claim by { $who }
remark-peeking = The claim of peeking against { $who }
remark-peeking-note = The note with that claim, by { $who }
remark-reason = The moderator's reason on the claim against { $who }

## A verdict on a page

verdict-audit = Audit
verdict-findings = Findings
verdict-ruling = Ruling
verdict-rule = Rule { $rule }
verdict-note = Note
verdict-unverified = unverified, as { $cause }
verdict-violated = broke the rules
verdict-clean = nothing found
verdict-charge = { $who }: { $violation }
verdict-ringed = ringed on the sheet
verdict-event = event { $seq }
rules-title = The five rules
rules-1 = The loser may inspect the winner's sheet.
rules-2 = If the winner broke a rule, the win passes to the loser.
rules-3 = The first winner may then inspect in turn.
rules-4 = If both broke a rule, the one true tracking sheet wins. Otherwise both have lost.
rules-5 = A violation shown during play ends the game at once.
warning-faults = Faults in the log
warning-faults-about = The log was changed, or the server did wrong. A fault is no proof against either player.
warning-unchecked = Warning: the signature of this log was not checked.
warning-unchecked-about = It has no receipt, or one signed with a key that this server does not know. Anyone could have written or changed it, so it proves nothing against a player. Export it again, and check it on the server where the game was played.

## The page that checks a dispute

check-introduction = The referee replays the game and judges every answer against the sheets. Nothing that you send is kept.
check-refused = This cannot be judged yet.
check-untrusted = This log cannot be trusted.
check-ring = A double ring marks what a finding names.
check-again = Check again
check-slip = Was this a slip of typing?
check-slip-advice = If it was, correct it below and check again. If the paper really says so, it counts against that player.
check-no-slip = No slip: give the verdict
check-on-line = { $label }, on line { $line }
check-json = A log or a record, as JSON
check-paste = Paste it
check-file = Or choose a file, of up to 1 MiB
check-json-button = Check the log or record
check-game = { $game }, played on paper
check-game-button = Check { $game }
form-rules = Rules
form-battleship = A field is a line for each row, with <code>#</code> for a deck and <code>.</code> for water. If ships may touch by a side, write a letter for each ship in place of <code>#</code>. Leave out a field that you do not have. Write one move a line: who fired, the cell and the answer, like <code>0 А1 мимо</code> or <code>1 В6 hit</code>. A missed turn is <code>1 skipped</code>.
form-field = Field of seat { $number }
form-shots = Shots
form-tracking = Tracking sheets, if kept
form-tracking-about = Each player's own note of the answers heard. They decide the game if both broke the rules. List cells like <code>А1, Б2, В3-В6</code>. A sunk ship counts among the hits.
form-hits = Hits noted by seat { $number }
form-misses = Misses noted by seat { $number }
form-columns = Columns
form-columns-as-written = As they are written
form-columns-cyrillic = А to К
form-columns-latin = A to J
form-corner-touch = Ships may touch by a corner
form-square-ships = Square ships
form-bent-ships = Bent ships
form-side-touch = Ships may touch by a side
form-no-extra-shot = The turn passes after a hit too
form-preset = Game
form-preset-traditional = Traditional, ten ships
form-preset-classic = Classic, 5-4-3-3-2
form-size = Field
form-fleet = Another fleet
form-fleet-example = like 4-3-3-2
form-state-rules = Choose the game, the field and the fleet that were played under “Rules”.
form-hangman = Seat 0 set the word, and seat 1 guessed. Write one guess a line: a letter with the places that the setter named, like <code>и 2 6</code>; a letter alone for a miss; or a word with <code>yes</code> or <code>no</code>.
form-word = The word
form-mask = The opening mask
form-optional = { $label }, if you have it
form-guesses = Guesses
form-language = Language
form-parts = Parts
form-hide-ends = The ends were not shown
form-any-word = Any word was allowed
form-phrases = Phrases were allowed
form-alphabet = Letters, if not the language's

## Leaderboards and profiles

leaderboard-title = { $board } leaderboard
leaderboard-heading = Leaderboard: { $board }
leaderboard-boards = Boards
leaderboard-players = Players
leaderboard-table = Leaderboard
leaderboard-empty = Nobody is here yet. It takes one rated game.
leaderboard-order = Ordered by rating less twice its deviation (±). A rating with “?” is provisional.
leaderboard-activity = Activity
leaderboard-active = Active in the last 30 days
leaderboard-all-time = All time
leaderboard-none-active = Nobody has played a rated game here in this time.
leaderboard-name = Player's name
leaderboard-find = Find
leaderboard-matches = The best players whose names contain this text. A rank leads to its place on the board.
leaderboard-no-match = Nobody on this leaderboard has such a name.
club-about = These ratings count only the group's finished games, rated or not. In a season everyone starts afresh.
club-since = From (UTC)
club-until = Before (UTC)
club-season = Show the season
club-empty = Nobody is here yet. It takes one finished game in the group.
club-csv = Ratings as CSV
players-all = All
players-humans = Humans
players-bots = Bots
profile-fair-play = Fair play
profile-proven = Proven violations
profile-timeouts = Timeouts
profile-aborts = Aborts
profile-figures = Each figure counts games. A timeout is a missed turn, and an abort is a game left before play. Neither is cheating.
profile-ratings = Ratings
profile-unrated = No rated games yet.
profile-history = Rating from { $first } to { $last }
profile-forfeit-wins = Wins by forfeit
profile-forfeit-losses = Losses by forfeit
profile-forfeits = A forfeit is a paired game that was not played. Standings add it to the games, wins and losses above.

## Groups and tournaments

group-owner = A group run by
group-points = A win gives 2 points and a draw 1. Those with equal points share a place.
group-csv = Standings as CSV
group-tournaments = Tournaments
group-no-tournaments = No tournaments yet.
group-older = Older tournaments
standings-title = Standings
standings-empty = No players yet.
tournament-round = round { $round } of { $rounds }
tournament-in = in
tournament-cross-table = Cross-table
tournament-pages = Pages of the cross-table
tournament-rounds = Rounds
tournament-round-title = Round { $round }
tournament-final = Final
tournament-bracket = Bracket
tournament-bye = A bye, counted as a win:
tournament-withdrawn = Withdrawn
withdrawn-by-entrant = by own choice
withdrawn-by-owner = by the group's owner
withdrawn-by-forfeits = after forfeits in a row
withdrawn-by-departure = by leaving the group
format-round-robin = round robin
format-swiss = Swiss
format-knockout = knock-out, best of { $legs }
order-round-robin = Ties are broken by the points won among the tied players, then by Sonneborn–Berger score, which weights each result by the opponent's points. Those still level share a place.
order-swiss = Ties are broken by Buchholz score, the sum of the opponents' points, then by Sonneborn–Berger score, which weights them by the result. Those still level share a place.
order-knockout = Those who reach the same round share a place. A level match gets up to three more legs, and then the higher seed goes on.
tournament-legend = Each number leads to its game and audit: 2 is a win, 1 a draw and 0 a loss for the row's player. “!” marks that player's violation, and “…” a game that has not ended.
meeting-running = Round { $round }: being played
meeting-played = Round { $round }: a { $score }
meeting-violated = Round { $round }: a { $score }, with a violation

## Signing in to an app

oauth-title = Sign in for an app
oauth-app = The app at this address asks to use your account:
oauth-scopes = It could then:
oauth-scope-read = see your account and your games, but no unopened sheet
oauth-scope-play = play in your name, and see your sheets
oauth-scope-manage = run your managed players, groups, tournaments, blocks and webhooks, and change your display name
oauth-private = The app never sees your password. This server has not checked who runs it.
oauth-username = Username
oauth-password = Password
oauth-sign-in = Sign in
oauth-register = Register
oauth-new = New here? Choose a username of 3 to 32 characters without spaces and a password of 8 or more, and register.
oauth-signed-in = You are signed in as { $who }.
oauth-allow = Allow
oauth-deny = Deny
oauth-faulty = The app's request is faulty
oauth-return = Return to { $app }
