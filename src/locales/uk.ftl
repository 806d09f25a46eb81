### Ukrainian, written by a language model. See en.ftl.
###
### A seat is a bare number or a name, which cannot be declined, so the word "гравець" stands before it.

BattleshipFormRefusal-UnreadableShot = Напишіть, хто стріляв (0 або 1), клітинку й відповідь, наприклад «0 А1 промах».
BattleshipFormRefusal-NotACell = { $text } — не клітинка. Перелічіть клітинки так: «А1, Б2, В3-В6».
BattleshipFormRefusal-TooManyCells = Тут перелічено набагато більше клітинок, ніж є на полі.
BattleshipFormRefusal-CrookedRun = { $text } — не прямий ряд клітинок на полі. Окремі клітинки розділяйте комами.

BattleshipRequestRefusal-NoFleet = Укажіть рівно одне з `ships`, `grid`, `"random": true` і `seal`.
BattleshipRequestRefusal-NoFleetToCheck = Укажіть або `grid`, або `ships`.
BattleshipRequestRefusal-NoCell = Укажіть або `cell`, або `column` і `row`.
BattleshipRequestRefusal-LuckTooEarly = Везіння оцінюють у морському бою, коли стрільба вже скінчилася.
BattleshipRequestRefusal-LuckUntested = Для правил цієї гри немає перевіреного методу оцінки везіння. Оцінку дають для традиційних поля й флоту та для набору правил `classic`.

HangmanRequestRefusal-NoWord = Укажіть рівно одне з `word`, `"random": true` і `seal` разом із `pattern`.
HangmanRequestRefusal-EmptyCategory = Сервер не має слів цієї категорії. Надішліть власне слово в `word`.
HangmanRequestRefusal-RandomInAlphabet = Сервер не має слів для гри з власною абеткою (`alphabet`). Надішліть своє слово у `word`.

HangmanFormRefusal-NoWord = Впишіть слово або його початкову маску.
HangmanFormRefusal-UnreadablePlaces = Після літери напишіть її місця, наприклад «и 2 6», а якщо це промах — нічого.
HangmanFormRefusal-UnreadableGuess = Напишіть літеру з її місцями, наприклад «и 2 6», або слово з «так» чи «ні».
HangmanFormRefusal-LongAlphabet = Абетка має від 2 до 64 літер. Напишіть кожну один раз, нічим їх не розділяючи.

HangmanFormAdvice-NotOneLetter = { $text } — не одна літера. Назвіть одну з літер { $letters }.
HangmanFormAdvice-IllegalWord = { $cause } Перевірте написання й поле «Мова».
HangmanFormAdvice-PatternNotCanonical = Напишіть початкову маску малими літерами й без пробілів.
HangmanFormAdvice-ImpossiblePattern = { $cause }. Виправте початкову маску.
HangmanFormAdvice-Length = Слово має від 3 до 32 літер, а в цій масці їх { $letters }
HangmanFormAdvice-MustShowEnds = Якщо не позначено «Крайні літери не було відкрито», маска показує лише першу й останню літери, як-от ш______я
HangmanFormAdvice-MustShowNothing = Позначено «Крайні літери не було відкрито», тож маска не показує жодної літери
HangmanFormAdvice-Space = Для пробілу треба позначити «Дозволялися фрази»

HangmanSlip-MaskLength =
    У масці { $announced } { $announced ->
        [one] місце
        [few] місця
       *[many] місць
    }, а в слові — { $actual }.

FormRefusal-CutShort = Форма надійшла не повністю. Надішліть її ще раз.
FormRefusal-NothingPasted = Вставте журнал чи запис гри або виберіть файл.

FormPlace-WholeBox = «{ $label }»
FormPlace-LineOfBox = рядок { $number } у полі «{ $label }»
FormPlace-Rules = «Правила»
FormPlace-PastedLine = Рядок { $number }
FormPlace-LineOfFile = Файл, рядок { $number }

RequestRefusal-NoToken = Надішліть заголовок `Authorization: Bearer <token>`. Токен видає POST /v1/accounts або /v1/sessions.
RequestRefusal-NotBearer = Надішліть свій токен у заголовку `Authorization: Bearer <token>`.
RequestRefusal-NoSuchRoute = Такого маршруту немає. Усі маршрути перелічено на /docs/.
RequestRefusal-NoSuchFile = Такого файлу немає. Документація — на /docs/.
RequestRefusal-NoSuchErrorCode = Такого коду помилки немає. Усі коди перелічено на /errors.
RequestRefusal-NoSuchBoard = Такої таблиці лідерів немає. Є такі: { $boards }.
RequestRefusal-IdNotUuid = Ідентифікатор в адресі — не UUID. Перевірте його.
RequestRefusal-WrongMethod = Цей маршрут приймає лише { $methods }.
RequestRefusal-BodyTooLarge = Тіло запиту більше за { $most_kib } КіБ. Надішліть менше.
RequestRefusal-BodyCutShort = Тіло запиту надійшло не повністю. Надішліть його ще раз.
RequestRefusal-HeaderNotText = Заголовок `{ $name }` — не UTF-8. Надішліть його як текст.
RequestRefusal-IdempotencyKeyLength = `Idempotency-Key` має містити від 1 до { $most } символів.
RequestRefusal-UnknownLastEventId = `Last-Event-ID` не є `id` цього потоку. Надішліть останній отриманий.
RequestRefusal-SeqOutOfRange = Укажіть `seq` від 1 до { $last }, останньої події цієї гри.
RequestRefusal-RulesOfOtherGame = Правила цієї гри задають лише в `{ $kind }`. Приберіть правила іншої гри.
RequestRefusal-NoAnswer = Укажіть `cell` і `answer`, або `letter` і `positions`, або `word` і `correct`.

RequestAdvice-SeekFields = Пошук суперника приймає також `rating_range`.

RateRefusal-TooFast = Забагато { $what } { $whose }. Зачекайте { $seconds } с і надішліть ще раз.
RateRefusal-Busy = { $cause }. Надішліть цей запит ще раз, коли один із них завершиться.
RateRefusal-TooManyAnonymousStreams = Досягнуто межі відкритих потоків і довгих опитувань з однієї адреси: { $most }. Закрийте один або надішліть токен.

RateName-Requests = запитів
RateName-AnonymousRequests = запитів без токена
RateName-Passwords = реєстрацій і входів
RateName-Audits = перевірок та експортів
RateName-Claims = претензій
RateName-Pictures = зображень

RateOwner-Account = від цього облікового запису
RateOwner-Address = з цієї адреси
RateOwner-ManagedPlayers = від ваших керованих гравців

BusyCause-OwnUploads = У вас забагато незавершених запитів із файлами
BusyCause-OwnExports = У вас забагато незавершених експортів
BusyCause-AllUploads = На сервері забагато незавершених запитів із файлами

ServerFailure-Page = Не вдалося створити сторінку: { $cause }.
ServerFailure-Picture = Не вдалося створити зображення: { $cause }.
ServerFailure-Csv = Не вдалося створити CSV: { $cause }.

AboutAPerson-SheetWithheld = Гравець { $seat } не відкрив свій аркуш на вимогу.
AboutAPerson-SheetAltered = Аркуш гравця { $seat } не той, що був на початку.
AboutAPerson-SheetAwaited = Гравець { $seat } має відкрити свій аркуш.

JsonRefusal-NotText = Цей текст — не UTF-8 і не UTF-16. Збережіть або надішліть його в UTF-8.
JsonRefusal-NotJson = Це не JSON: помилка в рядку { $line }, символ { $column }. Беріть назви й тексти в подвійні лапки, а розрив рядка в тексті пишіть як \n.
JsonRefusal-NotAnObject = Надішліть об’єкт JSON у фігурних дужках.
JsonRefusal-Misshapen = { $cause }.

Correction-Field = Виправте { $path }
Correction-AnyField = Виправте поля

ShapeError-UnknownField = невідоме поле { $name }, можливі такі: { $known }
ShapeError-NoFieldsTaken = невідоме поле { $name }, тут немає жодних полів
ShapeError-MissingField = бракує поля { $name }
ShapeError-DuplicateField = поле { $name } повторюється
ShapeError-UnknownValue = невідоме значення { $value }, можливі такі: { $known }
ShapeError-WrongType = тут має бути { $expected }, а не { $found }
ShapeError-Expected = тут має бути { $expected }
ShapeError-OutOfRange = число поза допустимими межами
ShapeError-WrongLength = у масиві неправильна кількість елементів
ShapeError-Unusable = значення відсутнє або має не той тип
ShapeError-BrokenRule = { $rule }

JsonType-Null = null
JsonType-Boolean = true або false
JsonType-Number = число
JsonType-WholeNumber = ціле число
JsonType-Fraction = число з десятковою крапкою, з експонентою або задовге
JsonType-String = рядок
JsonType-Character = рядок з одного символу
JsonType-Uuid = UUID
JsonType-Array = масив
JsonType-Object = об’єкт
JsonType-Other = значення іншого типу
JsonType-Described = { $description }

ValueRule-Seat = номер гравця — це 0 або 1
ValueRule-Time = час записують як 2030-01-31T12:00:00Z
ValueRule-Version = такої версії немає
ValueRule-Cell = клітинку записують як В6
ValueRule-Grid = поле одним текстом
ValueRule-GridAsList = надішліть поле одним текстом, із \n між рядами, а не масивом
ValueRule-Parts = малюнок має 6, 8 або 10 частин
ValueRule-Size = сторона поля має від 6 до 10 клітинок
ValueRule-Fleet = флот має від 1 до 15 кораблів, кожен завдовжки від 1 до 6 клітинок
ValueRule-Alphabet = абетка має від 2 до 64 літер, кожна один раз і без роздільників, а ця довша

TextPosition-At = { $cause } (рядок { $line }, символ { $column })

Phrase-Seat = { $number }
Phrase-Move = хід { $number }
Phrase-Field = `{ $path }`
Phrase-Verbatim = { $text }
Phrase-Located = { $place }: { $cause }
Phrase-Sentences = { $sentences }

NameError-Unknown = { $text } немає серед значень { $known }

PlaceName-Move = { $Number }
PlaceName-Field = { $path }
PlaceName-UnreadableField = Не вдається прочитати { $path }. { $cause }

Unreadable-NoField = Тут не намальовано поля. Напишіть { $side } рядків по { $side } знаків: # для палуби й . для води.
Unreadable-WaterLost = Воду не позначено, а пробіли чи порожні клітинки могли загубитися. Позначте воду крапкою.
Unreadable-CellsCutOff = Ряди мають різну довжину, тож порожні клітинки могли обрізатися. Позначте воду крапкою.
Unreadable-RowsUnplaced = Рядів більше { $side }, і з обох країв є порожні, тож незрозуміло, де саме поле. Пронумеруйте ряди.
Unreadable-ColumnsUnplaced = Стовпців більше { $side }, і з обох країв є порожні, тож незрозуміло, де саме поле. Пронумеруйте ряди або позначте воду крапкою.
Unreadable-StrayMark = У рядку { $line } є знак { $mark }, який не є ні палубою (#), ні водою (.).
Unreadable-StrayAmongLetters = У рядку { $line } є знак { $mark }. На полі, де кожен корабель має свою літеру, воду позначає лише крапка.
Unreadable-UnclearLetters = Ці літери не дають потрібного флоту, і деякі з них можуть позначати воду, постріли або два кораблі. Позначте кожен корабель своєю літерою, починаючи з A, а все інше — крапкою.
Unreadable-SeveralFleets = Кораблі можуть торкатися, і ці палуби можна поділити на кораблі кількома способами. Перелічіть кораблі або позначте кожен своєю літерою замість #.
Unreadable-UnclearMarks = { $problem } Знаки на полі: { $marks }. Пишіть # для палуби й . для води.
Unreadable-Ship = { $cause }

MarkProblem-NoDeck = На полі немає палуби, яку можна відрізнити від води.
MarkProblem-TooLittleWater = Палуби зайняли б половину поля чи більше, тож незрозуміло, який знак означає воду.
MarkProblem-LoneMark = В одній клітинці поля стоїть знак, який не є ні палубою, ні водою.
MarkProblem-NoWay = Жодне прочитання поля не дає потрібної кількості палуб ({ $decks }).
MarkProblem-SeveralWays = Кілька різних прочитань поля дають потрібну кількість палуб ({ $decks }).
MarkProblem-NotSquare = На полі не вдається розрізнити { $side } рядів по { $side } клітинок.
MarkProblem-Ragged =
    У ряді { $row } — { $cells } { $cells ->
        [one] клітинка
        [few] клітинки
       *[many] клітинок
    }, а має бути { $side }.

MarkListing-Blank = порожнє місце
MarkListing-Emoji = "{ $emoji }"
MarkListing-Typed = { $mark }
MarkListing-InOneCell = { $mark } (у ряді { $row })
MarkListing-InCells =
    { $mark } ({ $cells } { $cells ->
        [one] клітинка
        [few] клітинки
       *[many] клітинок
    })
MarkListing-CutShort = { $marks } та інші

BattleshipRefusal-NoSuchCell = { $text } немає на полі. Клітинку записують як стовпець ({ $columns }) і ряд від 1 до { $side }, наприклад { $example }.
BattleshipRefusal-OffTheField = Стовпець { $column }, ряд { $row } — поза полем. Обидва числа мають бути від 1 до { $side }.
BattleshipRefusal-NoSuchColumn = Стовпця { $letter } немає. Є такі: { $columns }.
BattleshipRefusal-LatinLetter = { $letter } — латинська літера, а стовпці цієї гри кириличні: { $columns }. Використовуйте їх або числа.
BattleshipRefusal-CyrillicLetter = { $letter } — кирилична літера, а стовпці цієї гри латинські: { $columns }. Використовуйте їх або числа.
BattleshipRefusal-OtherAlphabet = Використовуйте стовпці цієї гри: { $columns }.
BattleshipRefusal-NoSuchAnswer = { $text } — не відповідь. Напишіть «промах», «поранено» або «вбито» (miss, hit, sunk).
BattleshipRefusal-IllegalFleet = { $flaws } Виправте флот.
BattleshipRefusal-TooManyShips =
    У списку { $count } { $count ->
        [one] корабель
        [few] кораблі
       *[many] кораблів
    }, а має бути { $due }.
BattleshipRefusal-NotTwoPlayers =
    У `players` { $count } { $count ->
        [one] запис
        [few] записи
       *[many] записів
    }. Укажіть два, а для гравця без аркуша напишіть {"{"}{"}"}.
BattleshipRefusal-IncompleteMove = Напишіть або `cell` разом з `answer`, або `"skipped": true`.
BattleshipRefusal-SharedColumns = На обох аркушах стовпці позначено { $written }. { $advice }
BattleshipRefusal-SharedRows = На обох аркушах ряди позначено { $written }. { $advice }
BattleshipRefusal-SharedFleet = На обох аркушах кораблі завдовжки { $lengths }, а `fleet` у цих правилах — { $fleet }. { $advice }
BattleshipRefusal-SharedSize = На обох аркушах поле { $side }×{ $side }, а `size` у цих правилах інший. { $advice }
BattleshipRefusal-FleetCannotFit = Флот { $fleet } не вміщається на полі { $side }×{ $side }. Зменште `fleet` або, якщо можна, дайте йому більше місця через `size` чи `side_touch`.
BattleshipRefusal-FleetTooTight = Флот { $fleet } залишає замало місця на полі { $side }×{ $side }, щоб розставити його випадково. Зменште `fleet` або, якщо можна, дайте йому більше місця через `size` чи `side_touch`.

RecordAdvice-RaggedRow =
    У ряді { $row } — { $cells } { $cells ->
        [one] клітинка
        [few] клітинки
       *[many] клітинок
    }, а в кожному має бути { $side }. Виправте цей ряд.
RecordAdvice-UseOneAlphabet = Розпізнаються стовпці { $cyrillic } (абетка `cyrillic`) або { $latin } (абетка `latin`) і ряди від 1 до { $side }. Цей запис прочитано як `{ $alphabet }`. Запишіть аркуші й ходи позначками однієї абетки.
RecordAdvice-StateRules = Укажіть правила, за якими грали: додайте { $rules } до `rules`, а також `"extra_shot": false`, якщо після влучання хід переходив. `"preset": "classic"` означає гру з кораблями 5-4-3-3-2.
RecordAdvice-NoSuchRules = Флот має від 1 до 15 кораблів завдовжки від 1 до 6 клітинок. Якщо кораблі торкаються боками, укажіть `"side_touch": true` у `rules` і перелічіть кораблі.

ListPlace-Ship = Корабель { $number }
ListPlace-Cells = У { $list }

BattleshipFlaw-RaggedRow =
    У ряді { $row } — { $cells } { $cells ->
        [one] клітинка
        [few] клітинки
       *[many] клітинок
    }, а поле має бути { $side } на { $side }.
BattleshipFlaw-WrongSize =
    Поле має { $width } { $width ->
        [one] клітинку
        [few] клітинки
       *[many] клітинок
    } завширшки і { $height } заввишки, а має бути { $side } на { $side }.
BattleshipFlaw-WrongColumns = Стовпці позначено { $written }, а в цій грі вони { $columns }.
BattleshipFlaw-WrongRows = Ряди позначено { $written }, а вони мають іти від 1 до { $side }.
BattleshipFlaw-Slanted = Кінці { $from } і { $to } не лежать ні в одному ряді, ні в одному стовпці. Для непрямого корабля перелічіть усі клітинки.
BattleshipFlaw-InPieces = Корабель { $ship } не суцільний.
BattleshipFlaw-WrongShape = Корабель { $ship } має форму, якої ці правила не дозволяють.
BattleshipFlaw-TooLong = Корабель { $ship } задовгий: довжина найбільшого у флоті — { $longest }.
BattleshipFlaw-TooLongOrTouching = Корабель { $ship } задовгий: довжина найбільшого у флоті — { $longest } (кораблі, що торкаються боком, вважаються одним).
BattleshipFlaw-NoSplit = Палуби на полі (усього { $decks }) не можна поділити на кораблі завдовжки { $fleet }.
BattleshipFlaw-Overlap = Кораблі { $one } і { $other } стоять на одній клітинці.
BattleshipFlaw-SidesTouch = Кораблі { $one } і { $other } торкаються боками.
BattleshipFlaw-CornersTouch = Кораблі { $one } і { $other } торкаються кутами.
BattleshipFlaw-Miscounted = У флоті { $counts }.
BattleshipFlaw-ShipsOfSize =
    { $size ->
        [1] Катери
        [2] Есмінці
        [3] Крейсери
        [4] Лінкори
        [5] П’ятипалубні кораблі
       *[6] Шестипалубні кораблі
    }: { $ships }.
BattleshipFlaw-FalseAnswer = На постріл у { $cell } дано відповідь «{ $given }», але { $fact }. Правильна відповідь — «{ $truth }».

ShipCount-OfSize =
    { $found } { $size ->
        [1] { $found ->
            [one] катер
            [few] катери
           *[many] катерів
        }
        [2] { $found ->
            [one] есмінець
            [few] есмінці
           *[many] есмінців
        }
        [3] { $found ->
            [one] крейсер
            [few] крейсери
           *[many] крейсерів
        }
        [4] { $found ->
            [one] лінкор
            [few] лінкори
           *[many] лінкорів
        }
        [5] { $found ->
            [one] п’ятипалубний корабель
            [few] п’ятипалубні кораблі
           *[many] п’ятипалубних кораблів
        }
       *[6] { $found ->
            [one] шестипалубний корабель
            [few] шестипалубні кораблі
           *[many] шестипалубних кораблів
        }
    } (на { $size } { $size ->
        [one] клітинку
        [few] клітинки
       *[many] клітинок
    }), а потрібно { $due }
ShipCount-Both = { $first }; { $second }

ShotFact-Water = там немає корабля
ShotFact-Ship = він влучив у корабель, що ще мав цілу палубу
ShotFact-LastCell = постріл влучив в останню цілу палубу корабля

FieldCaption-Legend = # палуба, x відповідь «поранено» чи «вбито», o відповідь «промах», [ ] названо в порушенні
FieldCaption-Ships = Кораблі: { $ships }

HangmanRefusal-NoGuess = Укажіть або `letter`, або `word`.
HangmanRefusal-Joiner = Дефіси й апострофи відкрито від початку. Назвіть одну з літер { $letters }.
HangmanRefusal-NotInAlphabet = { $cause }. Назвіть одну з літер { $letters }.
HangmanRefusal-NotOneLetter = { $text } — не одна літера (ціле слово надсилають у `word`). Назвіть одну з літер { $letters }.
HangmanRefusal-NotCanonical = Запишіть спробу як { $canonical }.
HangmanRefusal-TooManyWords =
    Ви вже назвали { $count } { $count ->
        [one] слово
        [few] слова
       *[many] слів
    }. Називайте літери.
HangmanRefusal-SetterGuesses = Той, хто загадав слово, не відгадує. Чекайте на суперника.
HangmanRefusal-PlaceOutside = Місце { $place } поза словом. Лічіть символи маски від 1.
HangmanRefusal-PlaceTaken = На місці { $place } вже стоїть «{ $shown }». Називайте лише місця літери «{ $letter }».
HangmanRefusal-MismatchedAnswer = На `letter` відповідайте полем `positions` ([] для промаху), а на `word` — полем `correct`.
HangmanRefusal-IllegalWord = { $cause } Виберіть інше слово.
HangmanRefusal-NoPattern = Для кожного слова потрібна початкова маска в `pattern`.
HangmanRefusal-PatternNotCanonical = Напишіть `pattern` малими літерами й без пробілів, крім пробілів фрази.
HangmanRefusal-ImpossiblePattern = { $cause }. Виправте { $field }.
HangmanRefusal-RecordOfTwoWords = У записі гри одне слово, тож його `scoring` має бути `gallows`.
HangmanRefusal-RecordWithoutWord = Укажіть слово в `sheet` або його початкову маску в `pattern`.
HangmanRefusal-SkippedWithGuess = Хід із `"skipped": true` не має ні спроби, ні відповіді.
HangmanRefusal-NoLanguage = Укажіть мову слова в `language` або абетку в `alphabet`.
HangmanRulesRefusal-AlphabetWithDictionary = Для власної абетки немає словника. Укажіть `"dictionary": false` або приберіть `alphabet`.
HangmanRulesRefusal-PhrasesWithDictionary = У словнику немає фраз. Укажіть `"dictionary": false` або приберіть `phrases`.
HangmanRulesRefusal-AlphabetWithCategory = Сервер не добирає слів для власної абетки. Приберіть `category` або `alphabet`.
HangmanRulesRefusal-TooFewLetters = Абетка (`alphabet`) має від 2 до 64 літер, а в цій їх { $letters }.
HangmanRulesRefusal-RepeatedLetter = Літера { $character } повторюється в `alphabet`. Напишіть її один раз: велика літера — та сама, а ς — це σ.
HangmanRulesRefusal-Digit = В `alphabet` є цифра { $character }. Пишіть там лише літери.
HangmanRulesRefusal-Space = В `alphabet` є пробіл. Пишіть літери, нічим їх не розділяючи. Пробіли між словами дозволяє `phrases`.
HangmanRulesRefusal-Joiner = В `alphabet` є { $character }, а це не літера. Дефіси й апострофи у слові дозволено завжди, тож перелічіть лише літери, кожну з них.
HangmanRulesRefusal-Accent = В Unicode немає окремого символу для { $character }, тож це не може бути літерою в `alphabet`. Приберіть діакритичний знак.
HangmanRulesRefusal-NotALetter = В `alphabet` є { $character }, а це не літера. Пишіть лише літери, нічим їх не розділяючи.
HangmanRulesRefusal-BotSetsInAlphabet = Вбудований гравець не знає слів у власній абетці гри (`alphabet`), тож може лише відгадувати. Приберіть `setter` і `scoring` або грайте з людиною.

PatternProblem-NotInAlphabet = { $cause }, а приховану літеру позначають _
PatternProblem-Length = Слово має від 3 до 32 літер, а в цій масці їх { $letters }
PatternProblem-PhraseLength = Фраза має щонайменше 3 літери й щонайбільше 64 знаки, а в цій масці їх { $letters } і { $characters }
PatternProblem-MisplacedJoiner = Дефіс чи апостроф має стояти між двома літерами
PatternProblem-MustShowEnds = З `show_ends` маска показує лише першу й останню літери, як-от ш______я
PatternProblem-MustShowNothing = Без `show_ends` маска не показує жодної літери
PatternProblem-SpacedOut = У фразі пробіл розділяє слова, а в цій масці він стоїть після кожного знака. Приберіть пробіли всередині слів або поставте / між словами

WordMessage-Plural = { $word } — множина, а слово має бути в однині.
WordMessage-Inflected = { $word } — відмінкова форма, а слово має бути в називному відмінку однини.
WordMessage-ProperName = { $word } — власна назва, а слово має бути загальним іменником.
WordMessage-NotANoun = { $word } — не іменник.
WordMessage-Unknown = Слова { $word } немає в словнику.
WordMessage-NotInAlphabet = { $cause }.
WordMessage-Length = Слово має від 3 до 32 літер, а в цьому їх { $letters }.
WordMessage-PhraseLength = Фраза має щонайменше 3 літери й щонайбільше 64 знаки, а в цій їх { $letters } і { $characters }.
WordMessage-MisplacedJoiner = Дефіс чи апостроф має стояти між двома літерами.

ForeignCharacter-Latin = Латинська літера { $character } не належить до { $language } абетки
ForeignCharacter-Cyrillic = Кирилична літера { $character } не належить до { $language } абетки
ForeignCharacter-Other = Знак { $character } не належить до { $language } абетки
ForeignCharacter-Unlisted = Знак { $character } ({ $point }) не належить до абетки гри
ForeignCharacter-Space = Пробіл не належить до абетки гри, а `phrases` вимкнено

LanguageName-Ukrainian = української
LanguageName-Russian = російської
LanguageName-English = англійської

HangmanFlaw-NoWord = Тут не написано слова.
HangmanFlaw-WrongPattern = Слово оголошено як { $announced }, але маска слова { $word } — { $due }.
HangmanFlaw-LetterDenied = Сказано, що літери «{ $letter }» немає, але вона стоїть { $truth }.
HangmanFlaw-HiddenLetterDenied = Сказано, що літери «{ $letter }» немає в прихованій частині слова, але вона стоїть { $truth }.
HangmanFlaw-LetterMisplaced = Сказано, що літера «{ $letter }» стоїть { $given }, а насправді — { $truth }.
HangmanFlaw-WordDenied = Спробу «{ $word }» названо хибною, але це і є загадане слово.
HangmanFlaw-WrongWordAccepted = Спробу «{ $word }» названо правильною, але це не загадане слово.

Whereabouts-Nowhere = її в слові немає
Whereabouts-Place = на місці { $place }
Whereabouts-Places = на місцях { $places }

HangmanNote-WordNotKnown = Наш словник не знає { $word } як іменника, але це нічого не доводить.
HangmanNote-YoApart = Запис відповідає грі, де е та ё — різні літери, і так його й оцінено.
HangmanNote-JoinersSkipped = Запис відповідає грі, де місця лічать без дефісів і апострофів, і так його й оцінено.
HangmanNote-YoApartAndJoinersSkipped = Запис відповідає грі, де е та ё — різні літери, а місця лічать без дефісів і апострофів, і так його й оцінено.
HangmanNote-SpacesSkipped = Запис відповідає грі, де місця лічать без пробілів, дефісів і апострофів, і так його й оцінено.
HangmanNote-YoApartAndSpacesSkipped = Запис відповідає грі, де е та ё — різні літери, а місця лічать без пробілів, дефісів і апострофів, і так його й оцінено.

PuzzleLine-Places = місце   { $numbers }
PuzzleLine-Word = слово   { $letters }
PuzzleLine-ClosedWord = слово    (не відкрито)
PuzzleLine-Mask = маска   { $letters }
PuzzleLine-Misses = промахи  { $misses }
PuzzleLine-NoMisses = промахи  немає

GameRefusal-NothingAnnounced = У цій грі нічого не оголошують. Приберіть маску.

ResultClause-Win = перемагає гравець { $winner } ({ $reason })
ResultClause-Draw = нічия ({ $reason })
ResultClause-Void = гру анульовано, обидва програли ({ $reason })

AuditRefusal-FileTooLarge = Журнал чи запис може мати щонайбільше 1 МіБ. Перевіряйте по одній грі.
AuditRefusal-TooManyReceipts = Надішліть щонайбільше 1000 квитанцій в `earlier_receipts`. Найпізніша доводить найбільше.
AuditRefusal-NoLogOrRecord = Надішліть або `log` (за потреби з `earlier_receipts`), або `record`.
AuditRefusal-NoEvents = Журнал має `format` 1 і `events` — список об’єктів. Експортуйте його ще раз.
AuditRefusal-Unsupported = Цей журнал має { $what }. Перевірте його новішою версією paper-referee.
AuditRefusal-GameNotUnderKind = Помістіть гру в `{ $kind }` і не додавайте нічого поруч.
AuditRefusal-TooManyMoves =
    Запис може мати щонайбільше { $most } { $most ->
        [one] хід
        [few] ходи
       *[many] ходів
    }. Надсилайте по одній грі.
AuditRefusal-OutOfTurn = Його зробив гравець { $seat }, але була черга гравця { $mover }. Перевірте цей хід і відповідь перед ним.
AuditRefusal-ReceiptOfUnknownKey = `earlier_receipts[{ $index }]` підписано ключем, якого немає серед ключів сервера. Збережіть цю квитанцію: якщо її видав цей сервер, то він позбувся ключа й міг змінити свою історію. Перевірте її ключами, які ви зберегли разом із нею, командою `paper-referee audit --jwks`.
AuditRefusal-ReceiptForged = `earlier_receipts[{ $index }]` пошкоджено або підроблено. Надішліть квитанцію точно такою, якою її видав сервер.
AuditRefusal-ReceiptOfOtherGame = `earlier_receipts[{ $index }]` стосується іншої гри. Надсилайте квитанції лише цієї гри.

Unsupported-Format = новіший формат
Unsupported-Event = подію невідомого типу { $name }
Unsupported-Kind = невідомий вид гри { $name }
Unsupported-Version = новішу версію в `{ $field }`

LogPlace-Log = У журналі

LogFault-Gap = Події { $seq } бракує, або вона не на своєму місці.
LogFault-BrokenLink = Подія { $seq } не дає свого хешу, отже її або щось перед нею змінено.
LogFault-BadSignature = Цієї квитанції сервер не підписував.
LogFault-ReceiptMismatch = Квитанція стосується події { $seq } гри { $game_id }, а не кінця цього журналу.
LogFault-Rewritten = Раніша квитанція засвідчує подію { $seq }, якої в цьому журналі немає.
LogFault-RewrittenUnchecked = Раніша квитанція засвідчує подію { $seq }, якої в цьому журналі немає. Її підпис не перевірено.
LogFault-NotCreated = Журнал не починається з події `created` цієї гри.
LogFault-NoStart = Журнал не має початку.
LogFault-UnreadableEvent = Подію { $seq } не вдається прочитати: { $cause }.
LogFault-CutShort = У журналі бракує того, що має йти за його останньою подією.
LogFault-SealMismatch = Аркуш гравця { $seat } не відповідає своїй печатці.
LogFault-LotMismatch = Секрет жереба не відповідає `lot_seal`.
LogFault-Differs = Подія { $seq } мала б бути такою: { $due }.
LogFault-NotAllowed = Правила не дозволяють тут подію { $seq } (`{ $name }`). { $cause }

ReplayRefusal-Unprompted = Ніщо перед нею її не вимагає.
ReplayRefusal-OutageTooLong = Простій довший за час, що минув від попередньої події.
ReplayRefusal-Late = Вона сталася після закінчення строку.
ReplayRefusal-NoDeadlinePassed = Жоден строк іще не минув.
ReplayRefusal-UnfitStart = Її гравець, версії або `lot_seal` не відповідають грі.
ReplayRefusal-Repeat = Вона повторює ранішу подію.

TermsRefusal-MoveSeconds = Укажіть `move_seconds` від 1 до 1209600 (14 днів).
TermsRefusal-DisputeSeconds = Укажіть `dispute_seconds` від 1 до 1209600 (14 днів).
TermsRefusal-ClockSeconds = Укажіть `clock.seconds` від 1 до 1209600 (14 днів).
TermsRefusal-ClockIncrement = Укажіть `clock.increment` від 0 до 86400 (доба).
TermsRefusal-RulesNotForPaper = За цими правилами грають лише в режимі `refereed`. Приберіть `mode`.
TermsRefusal-BotOnPaper = Вбудований гравець грає лише в режимі `refereed`. Приберіть `mode` або `house`.
TermsRefusal-SeveralOpponents = Укажіть щонайбільше одне з `opponent`, `house` та `invite`.
TermsRefusal-OpponentsOfClosedGame = `opponents` — лише для гри, суперника в якій іще не вибрано. Приберіть це поле.
TermsRefusal-RatedBot = Для рейтингової гри потрібні два облікові записи. Приберіть `rated` або `house`.
TermsRefusal-RatedWithoutLot = У рейтинговій грі `first_move` має бути `lot`.
TermsRefusal-RatedVariant = Рейтингова гра йде за типовими правилами. Приберіть варіанти правил або `rated`.
TermsRefusal-RatedMoveSeconds = У рейтинговій грі `move_seconds` має бути щонайменше 10.
TermsRefusal-RatedClock = У рейтинговій грі `clock.seconds` має бути щонайменше 60.
TermsRefusal-RatedDisputeSeconds = У рейтинговій грі `dispute_seconds` має бути не менше за `move_seconds` і за 60.

PlayRefusal-BadNonce = `nonce` — це щонайбільше 64 шістнадцяткові цифри.
PlayRefusal-OwnGame = Ви створили цю гру і вже берете в ній участь. Приєднатися має інший гравець.
PlayRefusal-OthersChallenge = Ця гра — виклик іншому гравцеві. Приєднайтеся до іншої.
PlayRefusal-SeatsTaken = Обидва місця зайнято. Приєднайтеся до іншої гри або створіть свою.
PlayRefusal-NotChallenged = Відхилити виклик може лише той, кого викликано. Учасник гри може її скасувати.
PlayRefusal-JoinedAlready = Ви вже приєдналися. Скасуйте гру до її початку або здайтеся під час неї.
PlayRefusal-TooLateToAbort = Гра вже почалася, тож скасувати її не можна. Натомість можна здатися.
PlayRefusal-SheetIsIn = Ваш аркуш уже здано, і змінити його не можна. Грайте з ним далі.
PlayRefusal-NobodyJoined = Ще ніхто не приєднався. Здайте аркуш, коли `status` стане `setup`.
PlayRefusal-NotTheSetter = У цій грі загадує суперник. Дочекайтеся початку гри.
PlayRefusal-SealOutsidePaper = `seal` — лише для паперових ігор. Здайте сам аркуш.
PlayRefusal-BadSeal = `seal` — це 64 шістнадцяткові цифри SHA-256.
PlayRefusal-ServerAnswers = У грі із суддею відповідає сервер. Робіть хід, коли настане ваша черга.
PlayRefusal-AnsweredAlready = Ви вже відповіли на це, а змінити відповідь не можна.
PlayRefusal-OtherMoveAsked = Вас питали не про це. Дайте відповідь на те, що показано в `pending`.
PlayRefusal-NothingAsked = Ніщо не чекає на відповідь. Хто що має зробити, показано в `awaiting`.
PlayRefusal-GameOver = Цю гру закінчено. Створіть нову.
PlayRefusal-PlayEnded = Ходи скінчилися. Кроки розгляду показано в `awaiting`.
PlayRefusal-NotStarted = Гра ще не почалася. Хто що має зробити спершу, показано в `awaiting`.
PlayRefusal-NotYourTurn = Зараз хід суперника. Зачекайте, доки в `awaiting` з’явиться ваш номер.
PlayRefusal-NotAPlayer = Ви не берете участі в цій грі. Спершу приєднайтеся до якоїсь.
PlayRefusal-MoveBeforeStart = Хід зроблено до початку гри.
PlayRefusal-TooEarlyToAbort = Суперник іще має час почати. Якщо він не почне до { $from }, скасуйте гру.
PlayRefusal-GiftSeconds = Укажіть `seconds` від 1 до 86400 (доба).
PlayRefusal-GiftsTooLong = За одну гру суперникові можна додати щонайбільше добу. Ще можна додати `seconds`: { $left }.
PlayRefusal-TooManyGifts = Ви вже додавали час стільки разів, скільки можна за одну гру: { $most }.
PlayRefusal-GiftInTournament = У турнірі не можна додавати час, бо чекати довелося б і решті гравців.
PlayRefusal-AnswerFirst = Останній хід ({ $action }) ще без відповіді. Спершу дайте її.
PlayRefusal-AwaitAnswer = Останній хід ({ $action }) ще без відповіді. Дочекайтеся її.

DisputeRefusal-NothingProven = Дотеперішні відповіді не доводять порушення. Грайте далі: аркуші відкриють наприкінці. Якщо ви певні, що суперник збрехав, розв’яжіть це зараз: здайтеся, а тоді перевірте аркуш тією самою претензією. Ви переможете, якщо порушення знайдеться, і програєте, якщо ні.
DisputeRefusal-NoAnswersGiven = У цій грі суперник не дає відповідей, тож жодна не може бути хибною. Грайте далі.
DisputeRefusal-CannotInspect = Зараз не ваша черга перевіряти. Хто що має зробити, показано в `awaiting`.
DisputeRefusal-CannotAccept = Зараз не ваша черга приймати результат. Хто що має зробити, показано в `awaiting`.
DisputeRefusal-CannotTrack = Зараз не час здавати запис пострілів. Хто що має зробити, показано в `awaiting`.
DisputeRefusal-NothingToReveal = Аркуш відкриває лише той, хто надіслав `seal`. Аркуш, який зберігає сервер, відкривається сам.
DisputeRefusal-TooLateToReveal = Час відкрити аркуш минув. Що лишилося зробити, показано в `awaiting`.
DisputeRefusal-TooEarlyToReveal = Відкрийте аркуш, коли `status` стане `review`.
DisputeRefusal-TrackingIsIn = Ваш запис пострілів уже здано, і змінити його не можна. Чекайте на суперника.
DisputeRefusal-BotCannotPeek = Вбудований гравець ніколи не отримує вашого аркуша. Натомість перегляньте перевірку гри.
DisputeRefusal-PeekingBeforePlay = Заявити про підглядання можна під час гри або розгляду. До початку гру можна скасувати.
DisputeRefusal-NoClaimToAnswer = Жодна заява про підглядання не чекає на вашу відповідь. Хто що має зробити, показано в `awaiting`.
DisputeRefusal-ModeratorPlays = Ви граєте в цій грі. Залиште заяву іншому модераторові.
DisputeRefusal-NoClaimToDecide = Модератор розглядає лише заперечену заяву в рейтинговій грі. Виберіть її зі списку GET /v1/claims.
DisputeRefusal-BadSalt = `salt` — це щонайбільше 128 шістнадцяткових цифр, як під час запечатування.
DisputeRefusal-SheetTooLong = `sheet` може мати щонайбільше 2048 байтів. Надішліть той аркуш, який було запечатано.
DisputeRefusal-SealMismatch = Цей аркуш і сіль не дають вашої печатки. Надішліть їх байт у байт такими, якими їх запечатано.

BrokenGame-NoSheet = Тут грі потрібен аркуш, а його немає.
BrokenGame-NoLot = Тут грі потрібен жереб, а його немає.
BrokenGame-NoOpening = Тут має бути відкрито аркуш, а цього немає.
BrokenGame-NoAnswer = Тут грі потрібна відповідь, а її немає.
BrokenGame-NoStart = Збережений журнал не починається з `created`.
BrokenGame-UnreadableEvent = Збережену подію не вдається прочитати: { $cause }.

ReportLine-Title =
    Гра { $id }: { $kind }, { $mode }, { $events } { $events ->
        [one] подія
        [few] події
       *[many] подій
    }.
ReportLine-OfRecord = Запис гри, зіграної деінде.
ReportLine-NotIntact = Журнал ПОШКОДЖЕНО.
ReportLine-Signed = Журнал цілий, і його підпис дійсний.
ReportLine-Unchecked = Журнал цілий, але його підпис не перевірено.
ReportLine-UncheckedWarning = Увага: без перевіреного підпису цей журнал міг написати будь-хто. Нікого не звинувачуйте, доки його не звірено з ключами сервера, з якого він походить.
ReportLine-Faults = Вади журналу
ReportLine-Fault = { $code }, подія { $seq }: { $message }
ReportLine-Sheet = Аркуш гравця { $seat }
ReportLine-Findings = Порушення
ReportLine-Finding = гравець { $seat }, { $code }: { $message }
ReportLine-FindingAtEvent = гравець { $seat }, { $code }, подія { $seq }: { $message }
ReportLine-FindingAtMove = гравець { $seat }, { $code }, { $number }: { $message }
ReportLine-Ruling = Рішення
ReportLine-Step = крок { $rule }: { $message }
ReportLine-Note = примітка: { $message }
ReportLine-Verdict = Гравець { $seat }: { $verdict }
ReportLine-VerdictWithReason = Гравець { $seat }: { $verdict }, бо { $reason }
ReportLine-FinalResult = Результат: { $result }
ReportLine-ProvisionalResult = Попередній результат: { $result }
ReportLine-NoResult = Результату немає.
ReportLine-NoResultFollows = Із цього журналу не випливає жодного результату.
ReportLine-NoResultYet = Результату ще немає: гру не закінчено.

UnverifiedReason-SheetNotOpen = аркуш не відкрито
UnverifiedReason-SheetMissing = аркуш було відкрито, але в цьому журналі його немає або він не відповідає печатці
UnverifiedReason-SheetNotGiven = аркуша не надано
UnverifiedReason-WordNotKnown = наш словник не знає цього слова як іменника
UnverifiedReason-LogNotFollowed = журнал має ваду, і його не вдалося оцінити до кінця

FindingMessage-MissedTurn = Гравець { $seat } не встиг зробити хід або відповісти.
FindingMessage-Peeking = Гравець { $seat } бачив аркуш суперника.
FindingMessage-SheetWithheld = Гравець { $seat } не відкрив свій аркуш на вимогу.
FindingMessage-SheetAltered = Аркуш гравця { $seat } не той, що був на початку.
FindingMessage-ImpossibleAnswers = Жоден дозволений аркуш не відповідає всім відповідям гравця { $seat }, тож не всі вони чесні.
FindingMessage-SheetNotInLog = Це виявлено під час перевірки аркуша гравця { $seat }. Самого аркуша в цьому журналі немає.

StepMessage-MissedTurn = Гравець { $seat } пропустив хід, і на цьому гра скінчилася.
StepMessage-MissedTurnExcused = Гравець { $seat } пропустив хід, і на цьому гра скінчилася. Це не зараховано, бо суперник порушив правила.
StepMessage-RuleBroken = Доведено, що гравець { $seat } порушив правило, і на цьому гра скінчилася.
StepMessage-InspectionAwaited = Гравець { $seat } може перевірити аркуш суперника або прийняти результат.
StepMessage-SheetAwaited = Гравець { $seat } має відкрити свій аркуш.
StepMessage-Accepted = Гравець { $seat } прийняв результат без перевірки.
StepMessage-NothingFound = У гравця { $seat } порушень не знайдено.
StepMessage-ResultStands = Результат лишається чинним: { $result }.
StepMessage-NewResultStands = Новий результат лишається чинним: { $result }.
StepMessage-WinPasses = Гравець { $from } порушив правила ({ $violations }), тож перемога переходить до гравця { $to }.
StepMessage-BothViolated = Правила порушили обидва: гравець { $one } ({ $by_one }) і гравець { $other } ({ $by_other }).
StepMessage-TrackingAwaited = Кожен здає свій запис пострілів.
StepMessage-TrackingRight = Запис пострілів гравця { $seat } збігається з отриманими відповідями.
StepMessage-TrackingWrong = Запис пострілів гравця { $seat } розходиться з отриманими відповідями.
StepMessage-TrackingMissing = Гравець { $seat } не здав запису пострілів.
StepMessage-CrossCheckWon = Гравець { $seat } вів правильний запис і перемагає.
StepMessage-Void = Гру анульовано, обидва програли.
StepMessage-MoveRepeated = { $Number } повторює раніший хід і не зараховується.
StepMessage-MovesIgnored = Кінець гри — { $last }, тож подальші ходи не враховано.
StepMessage-SearchUndecided = Пошук аркуша, що відповідав би відповідям гравця { $seat }, не дійшов до кінця, і це нічого не доводить.
StepMessage-PeekingUndecided = Заяву про те, що гравець { $seat } підглядав, іще не розглянуто.
StepMessage-ShownLetter = { $Number }: на літеру «{ $letter }», відкриту від початку, дано відповідь «ні». Це не зараховано як промах.
StepMessage-WordNotKnown = { $note }
StepMessage-Convention = { $note }

ProofRefusal-NotAProof = Це не починається з `c2sp.org/tlog-proof@v1`. Збережіть відповідь на `GET /v1/games/{"{"}id{"}"}/proof`.
ProofRefusal-Damaged = У доказі немає або не читається така частина: { $part }. Отримайте доказ іще раз.
ProofRefusal-BadKey = { $key } — не ключ перевірки. Візьміть ключ із `keys` у `GET /v1/archive`.
ProofRefusal-OfRecord = Записану гру зіграно деінде, тож її немає в жодному архіві. Надайте експортований журнал.
ProofRefusal-OfRedaction = Цей доказ стосується вилучення аркуша й нічого не каже про журнал гри.
ProofRefusal-OfOtherGame = Запис архіву стосується іншої гри, { $game_id }.
ProofRefusal-LogUnfinished = Журнал експортовано до кінця гри. Експортуйте його ще раз.

ProofPart-Entry = запис
ProofPart-Index = номер
ProofPart-Path = список хешів
ProofPart-Checkpoint = контрольна точка

ProofFault-NotIncluded = Хеші доказу не ведуть від його запису до його контрольної точки.
ProofFault-Forged = Контрольної точки цього доказу сервер не підписував.
ProofFault-OtherEnd = За архівом гра скінчилася подією { $seq }, а цей журнал закінчується не нею.

ProofLine-Valid = Гра є записом { $index } із { $size } в архіві { $origin }, і підпис контрольної точки дійсний.
ProofLine-Unchecked = Доказ називає запис { $index } архіву { $origin }, але його контрольної точки не підписав жоден відомий ключ.
ProofLine-Faulty = Доказ НЕ підтверджується.

AccountRefusal-BadToken = Токен недійсний, прострочений або відкликаний. Оновіть його або ввійдіть знову.
AccountRefusal-TicketAsToken = Квиток діє лише як `?ticket=`. Надішліть токен доступу.
AccountRefusal-NoTicket = Це не квиток. Квиток видає POST /v1/me/tickets.
AccountRefusal-NotOwnPlayer = `Referee-As` не називає жодного з ваших керованих гравців. Надішліть `id` одного з них.
AccountRefusal-LacksScope = Цей токен API не має дозволу `{ $scope }`. Створіть токен із ним.
AccountRefusal-NeedsSession = Токен API не може керувати обліковим записом. Увійдіть із паролем.
AccountRefusal-NotForManagedPlayer = Керований гравець не може цього зробити. Приберіть `Referee-As`.
AccountRefusal-UnusableKey = Ключ підпису непридатний: { $cause }.
AccountRefusal-NoSuchPlayer = Гравця з іменем { $name } немає. Перевірте написання.
AccountRefusal-Suspended = Обліковий запис { $name } призупинено. Зверніться до оператора сервера.
AccountRefusal-NoSuchManagedPlayer = Ви не керуєте гравцем із таким іменем. Див. GET /v1/me/players.
AccountRefusal-PasswordLength =
    У { $field } { $length } { $length ->
        [one] символ
        [few] символи
       *[many] символів
    }, а має бути від 8 до 256.
AccountRefusal-HashingFailed = Не вдалося обчислити хеш: { $error }.
AccountRefusal-TooManyWrongPasswords = Для цього імені введено забагато хибних паролів. Зачекайте { $seconds } с.
AccountRefusal-NameTaken = Ім’я { $name } зайняте або колись було зайняте. Виберіть інше.
AccountRefusal-WrongConfirmation = У { $field } хибний пароль. Надішліть чинний пароль облікового запису.
AccountRefusal-WrongPassword = Хибне ім’я або пароль. Перевірте обидва або спершу зареєструйтеся.
AccountRefusal-BadRefreshToken = Цей токен оновлення недійсний, або його сеанс завершено. Увійдіть знову.
AccountRefusal-RefreshTokenReused = Цей токен оновлення вже використано, тож його сеанс завершено. Увійдіть знову.
AccountRefusal-NoScopes = `scopes` порожнє. Укажіть `read`, `play` або `manage`.
AccountRefusal-NoSuchToken = У вас немає такого токена. Див. GET /v1/me/tokens.
AccountRefusal-BadUsername = Виберіть інше `username`: { $cause }. Можна від 3 до 32 латинських або кириличних літер (однієї абетки), цифр, _ чи -.
AccountRefusal-InvisibleDisplayName = У `display_name` немає видимих символів. Напишіть ім’я або надішліть порожній рядок, щоб його прибрати.

UsernameFault-Character = у ньому є { $character }
UsernameFault-Length =
    у ньому { $length } { $length ->
        [one] символ
        [few] символи
       *[many] символів
    }
UsernameFault-MixedScripts = у ньому змішано латинські й кириличні літери

CommonRefusal-BadLimit = Укажіть `limit` від 1 до { $largest }.
CommonRefusal-BadCursor = Цей `cursor` не з цього списку. Надішліть його `next_cursor` без змін.
CommonRefusal-UnreadableValue = Збережене значення не вдається прочитати: { $cause }.
CommonRefusal-EmptyText = Поле { $field } порожнє. Напишіть від 1 до { $longest } символів.
CommonRefusal-TextTooLong =
    Поле { $field } задовге. Можна щонайбільше { $longest } { $longest ->
        [one] символ
        [few] символи
       *[many] символів
    }.
CommonRefusal-ControlCharacter = У полі { $field } є керівний символ U+{ $number }. Приберіть його.
CommonRefusal-KeyReused = Цей `Idempotency-Key` уже надходив з іншим тілом запиту. Візьміть новий ключ.
CommonRefusal-Busy = На сервері чекає забагато такої роботи. Спробуйте за мить.
CommonRefusal-JobFailed = На сервері стався збій. Повідомте його операторові `X-Request-Id` цієї відповіді.

CapRefusal-UnfinishedGames =
    Досягнуто межі: { $most } { $most ->
        [one] незакінчена гра
        [few] незакінчені гри
       *[many] незакінчених ігор
    }. Спершу закінчіть або скасуйте одну.
CapRefusal-PairedGames = Досягнуто межі незакінчених призначених ігор одного учасника: { $most }. Зачекайте, доки одна скінчиться.
CapRefusal-Challenges = Досягнуто межі викликів без відповіді від гравців одного власника до гравців іншого: { $most }. Спершу скасуйте один.
CapRefusal-Seeks = Досягнуто межі пошуків суперника: { $most }. Спершу видаліть один.
CapRefusal-ApiTokens = Досягнуто межі токенів API: { $most }. Спершу видаліть один.
CapRefusal-Webhooks = Досягнуто межі вебхуків: { $most }. Спершу видаліть один.
CapRefusal-Streams = Досягнуто межі відкритих потоків і довгих опитувань: { $most }. Закрийте один або стежте за всіма іграми в потоці облікового запису.
CapRefusal-ManagedPlayers = Досягнуто межі керованих гравців: { $most }. Спершу видаліть одного.
CapRefusal-Groups = Досягнуто межі груп одного власника: { $most }. Скористайтеся однією з наявних.
CapRefusal-Members = Досягнуто межі учасників групи: { $most }. Попросіть її власника вилучити когось.
CapRefusal-Tournaments = Досягнуто межі поточних турнірів у групі: { $most }. Скасуйте один або зачекайте.

EngineRefusal-HistoryChanged = Поки цю гру читали, базу даних було замінено. Надішліть запит іще раз.
EngineRefusal-Flooded = Цю гру змінює забагато запитів. Надішліть свій іще раз.
EngineRefusal-EmptyDraft = Нова гра не має жодної події.
EngineRefusal-NoSuchGame = Такої гри немає. Перевірте її ідентифікатор.
EngineRefusal-OtherKind = Цей маршрут — для гри «{ $route }», а це гра «{ $kind }».
EngineRefusal-RulesNotAccepted = Вас записано до гри, правила якої відрізняються від традиційних, і ваш звичний аркуш може їх порушити. Прочитайте її `rules` і надішліть печатку з `"accept_rules": true`.
EngineRefusal-MoveLost = Прийнятого ходу немає в грі.

GroupRefusal-NoSuchGroup = Такої групи немає. Перевірте її ідентифікатор.
GroupRefusal-NoSuchTournament = Такого турніру немає. Перевірте його ідентифікатор.
GroupRefusal-NotOwner = Це може зробити лише власник групи. Зверніться до нього.
GroupRefusal-WrongInviteCode = Це не `invite_code` цієї групи. Попросіть у її власника чинний код.
GroupRefusal-CannotRemove = Припинити участь у групі може лише її власник або сам учасник.
GroupRefusal-NotMember = Гравець { $name } не є учасником цієї групи. Щоб вступити, потрібен її `invite_code`.
GroupRefusal-NamedTwice = У `players` двічі названо { $name }. Укажіть кожного один раз.

SweepRefusal-MovedOn = Гра вже змінилася.

LeagueRefusal-BadSize = Укажіть від 2 до 64 гравців у `players` і `games_per_pair` від 1 до 100.
LeagueRefusal-TooManyGames =
    Турнір може мати щонайбільше { $most } { $most ->
        [one] гру
        [few] гри
       *[many] ігор
    }. Зменште `games_per_pair`, `round_count` або `best_of`.
LeagueRefusal-AlreadyFinished = Цей турнір закінчено, і скасувати його не можна.
LeagueRefusal-SeatsPlayers = Гравців розсаджує турнір. Приберіть із `game` поля `opponent`, `house`, `invite`, `players` і `group`.
LeagueRefusal-BadField = Укажіть від 2 до { $most } гравців у `players` або задайте `starts_at`, щоб вони записалися самі.
LeagueRefusal-WrongOption = `{ $option }` діє лише тоді, коли `format` — `{ $format }`. Приберіть це поле або змініть формат.
LeagueRefusal-OutOfRange = Задайте `{ $option }` від 1 до { $most }.
LeagueRefusal-EvenBestOf = `best_of` має бути непарним, наприклад 1, 3 або 5.
LeagueRefusal-StartInThePast = Час `starts_at` уже минув. Задайте пізніший або приберіть це поле, щоб почати зараз.
LeagueRefusal-NotYourEntry = Записати учасника чи зняти його може лише власник групи або він сам.
LeagueRefusal-WithdrawnByOwner = Вас зняв власник групи, тож записати вас знову може лише він.
LeagueRefusal-AlreadyStarted = Записуватися запізно: турнір уже почався, а пізній запис можливий лише у швейцарській системі.
LeagueRefusal-NoRoundLeft = Записуватися запізно: останній тур уже почався.
LeagueRefusal-Over = Запізно: цей турнір закінчено або скасовано.
LeagueRefusal-Full = Місць немає: ще один учасник перевищив би межу кількості гравців або ігор.
LeagueRefusal-NotEntered = { $name } немає серед учасників цього турніру.
LeagueRefusal-PairingFailed = Не вдалося скласти пари туру. Спробуйте ще раз.

MatchmakingRefusal-BlocksSelf = Не можна заблокувати себе. Назвіть іншого гравця.
MatchmakingRefusal-Blocked = Цей гравець вас заблокував. Зіграйте з кимось іншим.
MatchmakingRefusal-OwnBlock = Ви заблокували цього гравця або його власника. Розблокуйте його або зіграйте з кимось іншим.
MatchmakingRefusal-OnlyHumans = Ця гра лише для людей, а ваш обліковий запис позначено як бота. Приєднайтеся до іншої.
MatchmakingRefusal-OnlyBots = Ця гра лише для ботів. Приєднайтеся до іншої.
MatchmakingRefusal-BadPlayers = `players` потребує двох імен і `group`, без `opponent`, `house` чи `invite`.
MatchmakingRefusal-BadOpponent = Назвіть в `opponent` інший обліковий запис. Для вбудованого гравця надішліть `house`.
MatchmakingRefusal-OpponentDeleted = Обліковий запис цього гравця видалено. Викличте іншого.
MatchmakingRefusal-BotInGroup = Вбудований гравець не входить до жодної групи. Приберіть `group` або `house`.
MatchmakingRefusal-NeedsInviteCode = Ця гра — за запрошенням. Надішліть `invite_code`, який має її автор.
MatchmakingRefusal-RulesNotAccepted = У цій грі правила відрізняються від традиційних, і ваш звичний аркуш може їх порушити. Прочитайте її `rules` і приєднайтеся з `"accept_rules": true`.
MatchmakingRefusal-NotFinished = Реванш можливий лише після закінченої гри. Закінчіть цю або створіть нову.
MatchmakingRefusal-NoSuchSeek = У вас немає такого пошуку суперника, або його строк минув. Створіть новий.
MatchmakingRefusal-SeekNamesOpponent = Пошук сам добирає суперника. Приберіть `opponent`, `house`, `invite` і `players`.
MatchmakingRefusal-SeekPaired = За цим пошуком уже створено гру { $game }. Зіграйте або скасуйте її.

ModerationRefusal-OwnGame = У цій грі граєте ви або ваш керований гравець. Залиште заяву іншому модераторові.
ModerationRefusal-NoReason = `reason` порожнє. Поясніть гравцям причину.
ModerationRefusal-NotModerator = Це може зробити лише модератор. Попросіть цю роль в оператора сервера.

OperatorRefusal-BuiltInPlayer = Це вбудований гравець. Назвіть обліковий запис.
OperatorRefusal-NoPassword = Керований гравець не має пароля. За нього діє його власник.
OperatorRefusal-SheetsInUse = Цій грі ще потрібні її аркуші. Вилучіть їх, коли вона скінчиться.

RatingRefusal-NotOnBoard = Цього гравця немає в цій таблиці лідерів. Для цього потрібна рейтингова гра.
RatingRefusal-NotActive = Цього гравця немає в цій таблиці лідерів. Для цього потрібна рейтингова гра від часу `active_since`.
RatingRefusal-NotOnClubBoard = Цього гравця немає в цій таблиці лідерів. Для цього потрібна завершена гра в групі протягом сезону.
RatingRefusal-NoResult = Гра { $game } не має результату для рейтингу.

StreamRefusal-HistoryLost = Надісланих подій більше немає в журналі.
StreamRefusal-TooManyStreams = На цьому сервері забагато відкритих потоків. Спробуйте трохи згодом.

ArchiveRefusal-BadTileAddress = Плитки з такою адресою не буває. Адресу записують як `0/000`, `0/x001/234` або `entries/017.p/5`.
ArchiveRefusal-NoSuchTile = В архіві ще немає цієї плитки. Його контрольна точка показує, доки він сягає.
ArchiveRefusal-NotEntered = Гри ще немає в архіві. Її вносять протягом 5 с після закінчення.
ArchiveRefusal-BadLimit = Укажіть `limit` від 1 до { $largest }.

StoreRefusal-QueryFailed = На сервері стався збій. Повідомте його операторові `X-Request-Id` цієї відповіді.
StoreRefusal-Unreachable = База даних не відповідає. Надішліть запит іще раз за мить.

WebhookRefusal-NotAUrl = `url` має бути адресою на кшталт https://example.org/hook, завдовжки до 2000 символів, без імені й пароля.
WebhookRefusal-NotHttps = `url` має починатися з https://. Звичайний http дозволено лише в мережах, які вказав оператор сервера.
WebhookRefusal-NotPublic = `url` веде не на публічну адресу. Укажіть іншу або попросіть оператора сервера дозволити цю мережу.
WebhookRefusal-NoSuchWebhook = У вас немає такого вебхука. Див. GET /v1/me/webhooks.

OauthRefusal-BadRedirect = Застосунок указав непридатну `redirect_uri`. Потрібна адреса https або http на цьому ж комп’ютері, без фрагмента й імені користувача.
OauthRefusal-BadClient = Застосунок має вказати `client_id` завдовжки від 1 до 200 символів.
OauthRefusal-BadParameter = Параметр `{ $name }` відсутній, задовгий або повторюється.
OauthRefusal-BadResponseType = `response_type` має бути `code`.
OauthRefusal-BadChallenge = Потрібні `code_challenge_method=S256` і `code_challenge` із 43 символів base64url.
OauthRefusal-BadScope = У `scope` можна перелічити через пробіл `read`, `play` і `manage`.
OauthRefusal-BadGrantType = `grant_type` має бути `authorization_code`.
OauthRefusal-BadCode = Код невідомий, прострочений або вже використаний. Почніть вхід знову.
OauthRefusal-CodeMismatch = `code_verifier`, `client_id` або `redirect_uri` не ті, з якими видано код. Почніть вхід знову.
OauthRefusal-Denied = Користувач не надав доступу.
OauthRefusal-ConsentExpired = Строк цієї сторінки минув. Поверніться до застосунку й почніть вхід знову.
OauthRefusal-CrossSite = Цю форму надіслано з іншого сайту. Поверніться до застосунку й почніть вхід знову.

## Codes

code-wrong_size = хибний розмір поля
code-wrong_coordinates = хибні координати
code-wrong_fleet = хибний склад флоту
code-ships_touch = кораблі торкаються
code-unreadable_sheet = нечитний аркуш
code-illegal_word = недозволене слово
code-wrong_pattern = хибна маска
code-sheet_altered = аркуш змінено
code-sheet_withheld = аркуш не відкрито
code-false_answer = хибна відповідь
code-impossible_answers = неможливі відповіді
code-missed_turn = пропущений хід
code-peeking = підглядання
code-fleet_sunk = флот потоплено
code-word_guessed = слово відгадано
code-hanged = шибеницю домальовано
code-attempts = за кількістю спроб
code-resignation = суперник здався
code-violation = порушення
code-cross_check = звірка записів
code-miss = промах
code-hit = поранено
code-sunk = вбито
code-shot = постріл
code-guess = спроба
code-battleship = Морський бій
code-hangman = Шибениця
code-refereed = із суддею
code-paper = паперова
code-clean = порушень немає
code-violated = є порушення
code-unverified = не перевірено
code-unanswered = без відповіді
code-admitted = визнано
code-denied = заперечено
code-referred = передано модераторові
code-upheld = задоволено
code-dismissed = відхилено
code-lapsed = строк минув
code-win = перемога
code-draw = нічия
code-loss = поразка
code-running = триває
code-scheduled = заплановано
code-finished = закінчено
code-cancelled = скасовано
code-base = основа
code-post = стовп
code-beam = перекладина
code-rope = мотузка
code-head = голова
code-body = тулуб
code-left_arm = ліва рука
code-right_arm = права рука
code-left_leg = ліва нога
code-right_leg = права нога
code-left_foot = ліва стопа
code-right_foot = права стопа

## Error codes

title-malformed_json = Це не JSON
meaning-malformed_json = Тіло запиту — не JSON в UTF-8 чи UTF-16. Пояснення називає рядок і символ.
title-unauthenticated = Вхід не виконано
meaning-unauthenticated = Токена немає, він хибний, прострочений чи відкликаний, або під час входу вказано хибний пароль. Оновіть сеанс або ввійдіть.
title-forbidden = Вам цього не можна
meaning-forbidden = Автора запиту впізнано, але йому цього не дозволено: він не грає в цій грі, не є учасником групи, заблокований, призупинений або не має дозволу, коду запрошення чи чинного пароля.
title-not_found = Не знайдено
meaning-not_found = Такого маршруту, гри, гравця чи іншої речі немає. Перевірте адресу.
title-method_not_allowed = Не той метод
meaning-method_not_allowed = Маршрут існує, але не з цим методом. Можливі методи перелічено в заголовку Allow.
title-username_taken = Ім’я зайняте
meaning-username_taken = Хтось має чи мав це ім’я, у будь-якому регістрі чи формі Юнікоду. Виберіть інше.
title-game_full = Місць немає
meaning-game_full = Обидва місця зайнято. Приєднайтеся до іншої гри.
title-not_started = Гра не почалася
meaning-not_started = Гра ще чекає на гравця чи аркуш. На кого саме, показує список awaiting.
title-not_your_turn = Не ваш хід
meaning-not_your_turn = Зараз хід суперника. Зачекайте, доки у списку awaiting з’явиться ваш номер.
title-answer_pending = Очікується відповідь
meaning-answer_pending = У паперовій грі на останній хід треба відповісти, перш ніж робити наступний.
title-game_over = Гру закінчено
meaning-game_over = Ходи скінчилися, або гру скасовано. Повтор уже зробленого ходу все одно дає 200.
title-already_sealed = Аркуш уже здано
meaning-already_sealed = Ви вже здали інший аркуш, а змінити аркуш не можна.
title-not_allowed_now = Зараз не можна
meaning-not_allowed_now = Дія не пасує до виду гри, її режиму чи поточного кроку, або досягнуто межі. Причину називає пояснення.
title-too_large = Завеликий запит
meaning-too_large = Тіло запиту чи запис перевищує межу, яку називає пояснення.
title-invalid_request = Хибний запит
meaning-invalid_request = Поле, параметр чи заголовок невідомий, відсутній або поза межами. Який саме, називає пояснення.
title-invalid_cell = Такої клітинки немає
meaning-invalid_cell = Цієї клітинки немає на полі. Напишіть літеру стовпця й ряд від 1 до 10.
title-wrong_alphabet = Не та абетка
meaning-wrong_alphabet = Літера стовпця належить іншій абетці, де може означати інший стовпець. Використовуйте літери цієї гри або числа.
title-invalid_letter = Такої літери немає
meaning-invalid_letter = Спроба не є однією літерою абетки цієї гри. Схожі літери інших абеток теж не приймаються.
title-illegal_fleet = Недозволений флот
meaning-illegal_fleet = Флот порушує правила, або поле не вдається прочитати. Усі вади з їхніми клітинками є у списку violations.
title-illegal_word = Недозволене слово
meaning-illegal_word = Правила не дозволяють цього слова. Чому, пояснює поле reason.
title-seal_mismatch = Печатка не збігається
meaning-seal_mismatch = Аркуш і сіль не дають печатки. У журнал нічого не записано, і до кінця строку можна спробувати знову.
title-claim_unfounded = Претензія безпідставна
meaning-claim_unfounded = Дотеперішні відповіді не доводять порушення. Грайте далі й перевірте аркуш наприкінці. Якщо ви певні, що суперник збрехав, здайтеся й перевірте.
title-idempotency_mismatch = Ключ уже використано
meaning-idempotency_mismatch = Протягом останньої доби цей Idempotency-Key надходив з іншим тілом запиту. Візьміть новий ключ.
title-unsupported_log = Журнал надто новий
meaning-unsupported_log = Журнал має формат, версію чи подію, яких ця версія програми не знає. Перевірте його новішою.
title-rate_limited = Забагато запитів
meaning-rate_limited = Досягнуто межі частоти запитів. Той самий запит спрацює через стільки секунд, скільки вказано в Retry-After.
title-internal = Збій сервера
meaning-internal = На сервері стався збій. Повідомте його операторові X-Request-Id відповіді.
title-unavailable = Сервер недоступний
meaning-unavailable = База даних не відповідає. Дія в грі могла виконатися або ні, і її безпечно надіслати знову після Retry-After.

## The audit of an export

export-line = рядок { $number }
export-lacks-game = Доказ стосується гри { $game }, журналу якої немає в цьому файлі.
export-summary = Ігор: { $games }. Чистих: { $clean }. Із порушенням чи вадою: { $found }. З неперевіреним гравцем чи підписом: { $unverified }. Вилучень: { $redactions }. Непридатних рядків: { $unusable }.
export-unchecked = Увага: жодного підпису не перевірено, тож ці журнали міг написати будь-хто. Додайте --jwks.

## Where a game stands

phrase-and = { $first } і { $second }
player-deleted = видалений гравець
player-absent = вільне місце
player-of-seat = Гравець { $number }
player-bot = бот
how-fleet-sunk = флот суперника потоплено
how-word-guessed = слово відгадано
how-hanged = шибеницю домальовано
how-attempts = за кількістю спроб
how-forfeit = суперник вибув
how-resignation = суперник здався
how-missed-turn = суперник пропустив хід
how-violation = суперник порушив правила
how-cross-check = за звіркою записів
result-win = Перемагає { $who }: { $how }.
result-draw = Нічия { $how }.
result-void = Гру анульовано: обидва порушили правила, і обидва програли.
task-join = приєднатися
task-fleet = розставити флот
task-word = загадати слово
task-shot = вистрілити
task-guess = назвати літеру
task-answer = відповісти
task-claim = перевірити аркуш або прийняти результат
task-reveal = відкрити аркуш
task-tracking = здати запис пострілів
task-decision = визнати або заперечити підглядання
aborted-by = { $who } скасовує гру.
aborted-declined = { $who } відхиляє виклик.
declined-later = Причина: не зараз.
declined-rules = Причина: правила.
declined-time = Причина: обмеження часу.
declined-no-bots = Причина: не грає з ботами.
declined-other = Причину не вказано.
aborted-forfeit = { $who } отримує технічну поразку.
aborted-both-forfeit = Обидва гравці не з’являються на гру.
aborted-timeout = Час спливає до початку гри.
aborted-by-nobody = Гру скасовано.
aborted-winner = { $who } здобуває технічну перемогу.
aborted-both-lose = Обом зараховано технічну поразку.
aborted-no-winner = Ніхто не перемагає й не програє.
state-wait = { $who } має { $task }
state-waiting = Зараз { $waits }.
state-aborted = Скасовано до початку гри.
state-aborted-because = Скасовано до початку гри. { $how }
state-open = Чекаємо на другого гравця.
state-challenge = Чекаємо на відповідь на виклик.
state-for-now = Попередній результат. { $result }
state-not-final = Він іще може змінитися.
state-referee = Слово за суддею.

## Pictures

picture-fact = { $label }: { $fact }
picture-afloat = { $who }: на плаву { $ships }
picture-sheet-of = Аркуш гравця { $seat }
picture-word-of = Загадує { $who }
picture-ships = Кораблі
picture-hits = Влучання
picture-sunk = Потоплено
picture-misses = Промахи
picture-last-shot = Останній постріл
picture-faulty-cells = Названо в порушенні
picture-word = Слово
picture-last-guess = Остання спроба
picture-pending = Ще без відповіді
picture-hint = Підказка
picture-mask = Маска
picture-drawn = Намальовано
picture-faulty-places = Місця, названі в порушенні
picture-parts-drawn = { $drawn } з { $all }
picture-in-all = … усього { $count }

## The games and their rules

battleship-title = Морський бій
battleship-legend = Крапка — промах, хрестик — влучання.
hangman-title = Шибениця
board-guessers = Шибениця: відгадування
board-setters = Шибениця: загадування
board-attempts = Шибениця на спроби
rule-rated = рейтингова
rule-unrated = без рейтингу
rule-clock = годинник { $time }
rule-clock-increment = годинник { $time } + { $increment } с
rule-corner-touch = кораблі можуть торкатися кутами
rule-square-ships = квадратні кораблі
rule-bent-ships = зігнуті кораблі
rule-size = поле { $side }×{ $side }
rule-fleet = флот { $lengths }
rule-side-touch = кораблі можуть торкатися
rule-no-extra-shot = без додаткового пострілу
rule-attempts = на спроби
rule-hidden-ends = крайні літери приховано
rule-no-dictionary = без словника
rule-alphabet = абетка { $letters }
rule-phrases = фрази
language-ukrainian = українська
language-russian = російська
language-english = англійська

## A log's events

event-created = { $who } створює гру.
event-joined = { $who } приєднується.
event-lot-drawn = Жереб витягує { $who }.
event-sealed = { $who } запечатує аркуш.
event-started = Гра починається, перший хід робить { $who }.
event-move = { $who } { $action }.
event-move-answered = { $who } { $action }: { $answer }.
event-fires = стріляє в { $cell }
event-guesses = називає «{ $guess }»
event-answers = відповідає на «{ $played }»
event-left = { $who } вибуває й отримує технічну поразку.
event-resigned = { $who } здається.
event-timed-out = { $who } не встигає { $task }.
event-deadline-extended = Сервер не працював, тож строк подовжено.
event-time-given = { $giver } додає час: { $who } отримує { $time }.
event-inspected = { $who } перевіряє аркуш суперника.
event-accepted = { $who } приймає результат.
event-tracking-filed = { $who } здає запис пострілів.
event-opened = Відкрито аркуш гравця { $who }.
event-peeking-claimed = Гравця { $who } звинувачено в підгляданні.
event-peeking-admitted = { $who } визнає підглядання.
event-peeking-denied = { $who } заперечує підглядання.
event-peeking-upheld = Заяву про підглядання гравця { $who } задоволено.
event-peeking-dismissed = Заяву про підглядання гравця { $who } не задоволено.
event-violation-found = Виявлено порушення гравця { $who }: { $violation }.
event-violation-withdrawn = Порушення гравця { $who } більше не враховується: { $violation }.
event-finished = Гру закінчено. { $result }
guess-right = правильно
guess-wrong = неправильно
guess-absent = немає в слові
guess-only-shown = на прихованих місцях немає. Початкова маска її показує, тож це не промах
guess-at = позиції { $places }
guess-at-and-shown = позиції { $places }. Початкова маска теж її показує

## Every page

site-language = Українська
site-languages = Мова
site-skip = Перейти до вмісту
site-nav = Сайт
site-leaderboards = Таблиці лідерів
site-check = Розсудити суперечку
list-next = Наступна сторінка
list-previous = Попередня сторінка
games-recent = Останні ігри
games-none = Ігор іще немає.
games-older = Давніші ігри
column-player = Гравець
column-rating = Рейтинг
column-games = Ігри
column-wins = Перемоги
column-draws = Нічиї
column-losses = Поразки
column-points = Очки
column-violations = Порушення
column-among-tied = Особисті зустрічі
column-buchholz = Бухгольц
column-sonneborn-berger = Зоннеборн — Бергер
column-board = Таблиця
column-rank = Місце

## The front page, and the pages of errors

front-heading = { $kinds } із суддею
front-introduction = Грайте через API: з бота, чату чи власної сторінки. Кожен хід потрапляє до журналу, який може відтворити будь-хто, тож суперечка закінчується доказом.
front-api = Користуйтеся API
front-api-about = Зареєструйтеся й зіграйте цілу гру зі сторінки документації або згенеруйте клієнт із <a href="/openapi.json">документа OpenAPI</a>.
front-check = Грали на справжньому папері? Введіть аркуші й ходи — і дізнайтеся, чи кожна відповідь була правдивою.
errors-title = Коди помилок
errors-introduction = Кожна помилка API — це <code>application/problem+json</code> з одним із цих кодів. Наступні версії можуть додати нові.
errors-detail = Причину у вашому запиті називає поле <code>detail</code> відповіді.
errors-front = Головна сторінка
errors-all = Усі коди помилок
errors-api = Документація API

## A game's page

game-title = { $kind }: { $first } і { $second }
game-and = і
game-group = група
game-tournament = турнір
game-live = Наживо
game-until = До
game-clocks = Залишок часу: { $who0 } { $left0 }, { $who1 } { $left1 }
game-at-event = Гра на події { $seq }
game-steps = Перегляд гри крок за кроком
game-first = Початок
game-back = ← Назад
game-next = Далі →
game-last = Кінець
game-step = { $seq } з { $last }.
game-rings = Одним колом позначено останній хід, подвійним — порушення.
game-remarks = Підказки, заяви й примітки
game-sheets = Відкриті аркуші, як їх написано
game-events = Усі події
game-save = Зберегти журнал
game-audit = Перевірка у форматі JSON
remark-hint = Підказка гравця { $who }
remark-note = Примітка до претензії гравця { $who }
remark-peeking = Заява про підглядання проти гравця { $who }
remark-peeking-note = Примітка гравця { $who } до цієї заяви
remark-reason = Пояснення модератора щодо заяви проти гравця { $who }

## A verdict on a page

verdict-audit = Перевірка
verdict-findings = Порушення
verdict-ruling = Рішення
verdict-rule = Правило { $rule }
verdict-note = Примітка
verdict-unverified = не перевірено, бо { $cause }
verdict-violated = правила порушено
verdict-clean = нічого не знайдено
verdict-charge = { $who }: { $violation }
verdict-ringed = обведено на аркуші
verdict-event = подія { $seq }
rules-title = П’ять правил
rules-1 = Той, хто програв, може перевірити аркуш переможця.
rules-2 = Якщо переможець порушив правило, перемога переходить до того, хто програв.
rules-3 = Тоді перший переможець може перевірити аркуш у відповідь.
rules-4 = Якщо правила порушили обидва, перемагає той єдиний, чий запис пострілів правильний. Інакше програли обидва.
rules-5 = Порушення, доведене під час гри, одразу її закінчує.
warning-faults = Вади журналу
warning-faults-about = Журнал змінено, або сервер учинив неправильно. Вада нічого не доводить проти жодного з гравців.
warning-unchecked = Увага: підпис цього журналу не перевірено.
warning-unchecked-about = Він не має квитанції, або її підписано ключем, якого цей сервер не знає. Написати чи змінити його міг будь-хто, тож він нічого не доводить проти гравця. Експортуйте його ще раз і перевірте на сервері, де зіграно гру.

## The page that checks a dispute

check-introduction = Суддя відтворює гру й звіряє кожну відповідь з аркушами. Ніщо з надісланого не зберігається.
check-refused = Це поки що не можна розсудити.
check-untrusted = Цьому журналу не можна довіряти.
check-ring = Подвійним колом позначено те, що названо в порушенні.
check-again = Перевірити ще раз
check-slip = Це не описка?
check-slip-advice = Якщо описка, виправте її нижче й перевірте ще раз. Якщо на папері справді так, це зараховується проти цього гравця.
check-no-slip = Не описка: показати рішення
check-on-line = { $label }, рядок { $line }
check-json = Журнал або запис у форматі JSON
check-paste = Вставте текст
check-file = Або виберіть файл до 1 МіБ
check-json-button = Перевірити журнал чи запис
check-game = { $game } на папері
check-game-button = Перевірити гру «{ $game }»
form-rules = Правила
form-battleship = Поле записують рядками, де <code>#</code> означає палубу, а <code>.</code> — воду. Якщо кораблі можуть торкатися боками, позначте кожен своєю літерою замість <code>#</code>. Поле, якого у вас немає, пропустіть. Пишіть по ходу в рядку: хто стріляв, клітинку й відповідь, наприклад <code>0 А1 промах</code> або <code>1 В6 поранено</code>. Пропущений хід — <code>1 пропуск</code>.
form-field = Поле гравця { $number }
form-shots = Постріли
form-tracking = Записи пострілів, якщо їх вели
form-tracking-about = Власний запис почутих відповідей у кожного гравця. Ці записи вирішують гру, якщо правила порушили обидва. Перелічіть клітинки так: <code>А1, Б2, В3-В6</code>. Потоплений корабель належить до влучань.
form-hits = Влучання за записом гравця { $number }
form-misses = Промахи за записом гравця { $number }
form-columns = Стовпці
form-columns-as-written = Як написано
form-columns-cyrillic = Від А до К
form-columns-latin = Від A до J
form-corner-touch = Кораблі можуть торкатися кутами
form-square-ships = Квадратні кораблі
form-bent-ships = Зігнуті кораблі
form-side-touch = Кораблі можуть торкатися боками
form-no-extra-shot = Хід переходить і після влучання
form-preset = Гра
form-preset-traditional = Традиційна, десять кораблів
form-preset-classic = Класична, 5-4-3-3-2
form-size = Поле
form-fleet = Інший флот
form-fleet-example = наприклад, 4-3-3-2
form-state-rules = Виберіть у розділі «Правила» гру, поле й флот, якими грали.
form-hangman = Гравець 0 загадав слово, а гравець 1 відгадував. Пишіть по спробі в рядку: літеру з названими місцями, наприклад <code>и 2 6</code>; саму літеру, якщо це промах; або слово з <code>так</code> чи <code>ні</code>.
form-word = Слово
form-mask = Початкова маска
form-optional = { $label }, якщо вона у вас є
form-guesses = Спроби
form-language = Мова
form-parts = Частин у малюнку
form-hide-ends = Крайні літери не було відкрито
form-any-word = Дозволялося будь-яке слово
form-phrases = Дозволялися фрази
form-alphabet = Літери, якщо вони інші, ніж у мові

## Leaderboards and profiles

leaderboard-title = { $board } — таблиця лідерів
leaderboard-heading = Таблиця лідерів — { $board }
leaderboard-boards = Таблиці
leaderboard-players = Гравці
leaderboard-table = Таблиця лідерів
leaderboard-empty = Тут іще нікого немає. Досить однієї рейтингової гри.
leaderboard-order = Упорядковано за рейтингом мінус подвоєне відхилення (±). Рейтинг зі знаком «?» попередній.
leaderboard-activity = Активність
leaderboard-active = Активні за останні 30 днів
leaderboard-all-time = За весь час
leaderboard-none-active = За цей час тут ніхто не зіграв рейтингової гри.
leaderboard-name = Ім’я гравця
leaderboard-find = Знайти
leaderboard-matches = Найкращі гравці, чиї імена містять цей текст. Номер веде до місця в таблиці.
leaderboard-no-match = У цій таблиці немає нікого з таким іменем.
club-about = Ці рейтинги враховують лише завершені ігри групи, рейтингові чи ні. У сезоні всі починають заново.
club-since = Від (UTC)
club-until = До, не включно (UTC)
club-season = Показати сезон
club-empty = Тут іще нікого немає. Досить однієї завершеної гри в групі.
club-csv = Рейтинги у форматі CSV
players-all = Усі
players-humans = Люди
players-bots = Боти
profile-fair-play = Чесна гра
profile-proven = Доведені порушення
profile-timeouts = Прострочення
profile-aborts = Скасування
profile-figures = Кожне число — це кількість ігор. Прострочення — це пропущений хід, а скасування — гра, покинута до початку. Ні те, ні інше не є шахрайством.
profile-ratings = Рейтинги
profile-unrated = Рейтингових ігор іще немає.
profile-history = Рейтинг від { $first } до { $last }
profile-forfeit-wins = Технічні перемоги
profile-forfeit-losses = Технічні поразки
profile-forfeits = Технічний результат має призначена гра, якої не зіграли. Турнірні таблиці додають його до ігор, перемог і поразок вище.

## Groups and tournaments

group-owner = Групу веде
group-points = Перемога дає 2 очки, нічия — 1. За рівних очок гравці ділять місце.
group-csv = Турнірна таблиця у форматі CSV
group-tournaments = Турніри
group-no-tournaments = Турнірів іще немає.
group-older = Давніші турніри
standings-title = Турнірна таблиця
standings-empty = Учасників іще немає.
tournament-round = тур { $round } з { $rounds }
tournament-in = у групі
tournament-cross-table = Таблиця зустрічей
tournament-pages = Сторінки шахівниці
tournament-rounds = Тури
tournament-round-title = Тур { $round }
tournament-final = Фінал
tournament-bracket = Сітка
tournament-bye = Без суперника, зараховано перемогу:
tournament-withdrawn = Зняті з турніру
withdrawn-by-entrant = за власним бажанням
withdrawn-by-owner = рішенням власника групи
withdrawn-by-forfeits = через неявки поспіль
withdrawn-by-departure = через вихід із групи
format-round-robin = кругова система
format-swiss = швейцарська система
format-knockout = на виліт, зустрічей у матчі: { $legs }
order-round-robin = За рівних очок вирішують особисті зустрічі, далі коефіцієнт Зоннеборна — Бергера: кожен результат, помножений на очки суперника. Хто й тоді рівний, ділить місце.
order-swiss = За рівних очок вирішує коефіцієнт Бухгольца, тобто сума очок суперників, далі коефіцієнт Зоннеборна — Бергера, де їх помножено на результат. Хто й тоді рівний, ділить місце.
order-knockout = Хто дійшов до того самого туру, ділить місце. За рівного рахунку в матчі грають іще до трьох зустрічей, а тоді далі проходить вище сіяний.
tournament-legend = Кожне число веде до своєї гри та її перевірки: 2 — перемога, 1 — нічия, 0 — поразка гравця цього рядка. «!» позначає його порушення, а «…» — незакінчену гру.
meeting-running = Тур { $round }: гра триває
meeting-played = Тур { $round }: { $score }
meeting-violated = Тур { $round }: { $score }, з порушенням

## Signing in to an app

oauth-title = Вхід для застосунку
oauth-app = Доступ до вашого облікового запису просить застосунок за цією адресою:
oauth-scopes = Він зможе:
oauth-scope-read = бачити ваш обліковий запис і ваші ігри, крім невідкритих аркушів
oauth-scope-play = грати від вашого імені й бачити ваші аркуші
oauth-scope-manage = керувати вашими гравцями, групами, турнірами, блокуваннями, вебхуками й ім’ям для показу
oauth-private = Застосунок ніколи не побачить вашого пароля. Цей сервер не перевіряє, хто стоїть за застосунком.
oauth-username = Ім’я користувача
oauth-password = Пароль
oauth-sign-in = Увійти
oauth-register = Зареєструватися
oauth-new = Ви тут уперше? Придумайте ім’я користувача від 3 до 32 символів без пробілів і пароль щонайменше з 8 символів і зареєструйтеся.
oauth-signed-in = Ви ввійшли як { $who }.
oauth-allow = Дозволити
oauth-deny = Відмовити
oauth-faulty = Запит застосунку хибний
oauth-return = Повернутися до { $app }
