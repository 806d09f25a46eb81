### Russian, written by a language model. See en.ftl.
###
### A seat is a bare number or a name, which cannot be declined, so the word "игрок" stands before it.

BattleshipFormRefusal-UnreadableShot = Напишите, кто стрелял (0 или 1), клетку и ответ, например «0 А1 мимо».
BattleshipFormRefusal-NotACell = { $text } — не клетка. Перечислите клетки так: «А1, Б2, В3-В6».
BattleshipFormRefusal-TooManyCells = Здесь перечислено гораздо больше клеток, чем есть на поле.
BattleshipFormRefusal-CrookedRun = { $text } — не прямой ряд клеток на поле. Отдельные клетки разделяйте запятыми.

BattleshipRequestRefusal-NoFleet = Укажите ровно одно из `ships`, `grid`, `"random": true` и `seal`.
BattleshipRequestRefusal-NoFleetToCheck = Укажите либо `grid`, либо `ships`.
BattleshipRequestRefusal-NoCell = Укажите либо `cell`, либо `column` и `row`.
BattleshipRequestRefusal-LuckTooEarly = Везение оценивается в морском бою, когда стрельба уже закончилась.
BattleshipRequestRefusal-LuckUntested = Для правил этой игры нет проверенного метода оценки везения. Оценка даётся для традиционных поля и флота и для набора правил `classic`.

HangmanRequestRefusal-NoWord = Укажите ровно одно из `word`, `"random": true` и `seal` вместе с `pattern`.
HangmanRequestRefusal-EmptyCategory = У сервера нет слов этой категории. Отправьте своё слово в `word`.
HangmanRequestRefusal-RandomInAlphabet = У сервера нет слов для игры со своим алфавитом (`alphabet`). Отправьте своё слово в `word`.

HangmanFormRefusal-NoWord = Впишите слово или его начальную маску.
HangmanFormRefusal-UnreadablePlaces = После буквы напишите её места, например «и 2 6», а если это промах — ничего.
HangmanFormRefusal-UnreadableGuess = Напишите букву с её местами, например «и 2 6», или слово с «да» или «нет».
HangmanFormRefusal-LongAlphabet = В алфавите от 2 до 64 букв. Напишите каждую один раз, ничем их не разделяя.

HangmanFormAdvice-NotOneLetter = { $text } — не одна буква. Назовите одну из букв { $letters }.
HangmanFormAdvice-IllegalWord = { $cause } Проверьте написание и поле «Язык».
HangmanFormAdvice-PatternNotCanonical = Напишите начальную маску строчными буквами и без пробелов.
HangmanFormAdvice-ImpossiblePattern = { $cause }. Исправьте начальную маску.
HangmanFormAdvice-Length = В слове от 3 до 32 букв, а в этой маске их { $letters }
HangmanFormAdvice-MustShowEnds = Если не отмечено «Крайние буквы не были открыты», маска показывает только первую и последнюю буквы, например в______а
HangmanFormAdvice-MustShowNothing = Отмечено «Крайние буквы не были открыты», поэтому маска не показывает ни одной буквы
HangmanFormAdvice-Space = Для пробела нужно отметить «Разрешались фразы»

HangmanSlip-MaskLength =
    В маске { $announced } { $announced ->
        [one] место
        [few] места
       *[many] мест
    }, а в слове — { $actual }.

FormRefusal-CutShort = Форма пришла не полностью. Отправьте её ещё раз.
FormRefusal-NothingPasted = Вставьте журнал или запись партии либо выберите файл.

FormPlace-WholeBox = «{ $label }»
FormPlace-LineOfBox = строка { $number } в поле «{ $label }»
FormPlace-Rules = «Правила»
FormPlace-PastedLine = Строка { $number }
FormPlace-LineOfFile = Файл, строка { $number }

RequestRefusal-NoToken = Отправьте заголовок `Authorization: Bearer <token>`. Токен выдаёт POST /v1/accounts или /v1/sessions.
RequestRefusal-NotBearer = Отправьте свой токен в заголовке `Authorization: Bearer <token>`.
RequestRefusal-NoSuchRoute = Такого маршрута нет. Все маршруты перечислены на /docs/.
RequestRefusal-NoSuchFile = Такого файла нет. Документация — на /docs/.
RequestRefusal-NoSuchErrorCode = Такого кода ошибки нет. Все коды перечислены на /errors.
RequestRefusal-NoSuchBoard = Такой таблицы лидеров нет. Есть такие: { $boards }.
RequestRefusal-IdNotUuid = Идентификатор в адресе — не UUID. Проверьте его.
RequestRefusal-WrongMethod = Этот маршрут принимает только { $methods }.
RequestRefusal-BodyTooLarge = Тело запроса больше { $most_kib } КиБ. Отправьте меньше.
RequestRefusal-BodyCutShort = Тело запроса пришло не полностью. Отправьте его ещё раз.
RequestRefusal-HeaderNotText = Заголовок `{ $name }` — не UTF-8. Отправьте его как текст.
RequestRefusal-IdempotencyKeyLength = В `Idempotency-Key` должно быть от 1 до { $most } символов.
RequestRefusal-UnknownLastEventId = `Last-Event-ID` не является `id` этого потока. Отправьте последний полученный.
RequestRefusal-SeqOutOfRange = Укажите `seq` от 1 до { $last }, последнего события этой партии.
RequestRefusal-RulesOfOtherGame = Правила этой игры задаются только в `{ $kind }`. Уберите правила другой игры.
RequestRefusal-NoAnswer = Укажите `cell` и `answer`, либо `letter` и `positions`, либо `word` и `correct`.

RequestAdvice-SeekFields = Поиск соперника принимает также `rating_range`.

RateRefusal-TooFast = Слишком много { $what } { $whose }. Подождите { $seconds } с и отправьте ещё раз.
RateRefusal-Busy = { $cause }. Отправьте этот запрос ещё раз, когда один из них завершится.
RateRefusal-TooManyAnonymousStreams = Достигнут предел открытых потоков и долгих опросов с одного адреса: { $most }. Закройте один или отправьте токен.

RateName-Requests = запросов
RateName-AnonymousRequests = запросов без токена
RateName-Passwords = регистраций и входов
RateName-Audits = проверок и экспортов
RateName-Claims = претензий
RateName-Pictures = изображений

RateOwner-Account = от этой учётной записи
RateOwner-Address = с этого адреса
RateOwner-ManagedPlayers = от ваших управляемых игроков

BusyCause-OwnUploads = У вас слишком много незавершённых запросов с файлами
BusyCause-OwnExports = У вас слишком много незавершённых экспортов
BusyCause-AllUploads = На сервере слишком много незавершённых запросов с файлами

ServerFailure-Page = Не удалось создать страницу: { $cause }.
ServerFailure-Picture = Не удалось создать изображение: { $cause }.
ServerFailure-Csv = Не удалось создать CSV: { $cause }.

AboutAPerson-SheetWithheld = Игрок { $seat } не открыл свой лист по требованию.
AboutAPerson-SheetAltered = Лист игрока { $seat } не тот, что был в начале.
AboutAPerson-SheetAwaited = Игрок { $seat } должен открыть свой лист.

JsonRefusal-NotText = Этот текст — не UTF-8 и не UTF-16. Сохраните или отправьте его в UTF-8.
JsonRefusal-NotJson = Это не JSON: ошибка в строке { $line }, символ { $column }. Берите имена и тексты в двойные кавычки, а перенос строки в тексте пишите как \n.
JsonRefusal-NotAnObject = Отправьте объект JSON в фигурных скобках.
JsonRefusal-Misshapen = { $cause }.

Correction-Field = Исправьте { $path }
Correction-AnyField = Исправьте поля

ShapeError-UnknownField = неизвестное поле { $name }, возможны такие: { $known }
ShapeError-NoFieldsTaken = неизвестное поле { $name }, здесь нет никаких полей
ShapeError-MissingField = не хватает поля { $name }
ShapeError-DuplicateField = поле { $name } повторяется
ShapeError-UnknownValue = неизвестное значение { $value }, возможны такие: { $known }
ShapeError-WrongType = здесь ожидается { $expected }, а не { $found }
ShapeError-Expected = здесь ожидается { $expected }
ShapeError-OutOfRange = число вне допустимых пределов
ShapeError-WrongLength = в массиве неверное число элементов
ShapeError-Unusable = значение отсутствует или имеет не тот тип
ShapeError-BrokenRule = { $rule }

JsonType-Null = null
JsonType-Boolean = true или false
JsonType-Number = число
JsonType-WholeNumber = целое число
JsonType-Fraction = число с десятичной точкой, с экспонентой или слишком длинное
JsonType-String = строка
JsonType-Character = строка из одного символа
JsonType-Uuid = UUID
JsonType-Array = массив
JsonType-Object = объект
JsonType-Other = значение другого типа
JsonType-Described = { $description }

ValueRule-Seat = номер игрока — это 0 или 1
ValueRule-Time = время записывается как 2030-01-31T12:00:00Z
ValueRule-Version = такой версии нет
ValueRule-Cell = клетка записывается как В6
ValueRule-Grid = поле одним текстом
ValueRule-GridAsList = отправьте поле одним текстом, с \n между рядами, а не массивом
ValueRule-Parts = в рисунке 6, 8 или 10 частей
ValueRule-Size = сторона поля — от 6 до 10 клеток
ValueRule-Fleet = во флоте от 1 до 15 кораблей, каждый длиной от 1 до 6 клеток
ValueRule-Alphabet = в алфавите от 2 до 64 букв, каждая один раз и без разделителей, а этот длиннее

TextPosition-At = { $cause } (строка { $line }, символ { $column })

Phrase-Seat = { $number }
Phrase-Move = ход { $number }
Phrase-Field = `{ $path }`
Phrase-Verbatim = { $text }
Phrase-Located = { $place }: { $cause }
Phrase-Sentences = { $sentences }

NameError-Unknown = { $text } нет среди значений { $known }

PlaceName-Move = { $Number }
PlaceName-Field = { $path }
PlaceName-UnreadableField = Не удаётся прочитать { $path }. { $cause }

Unreadable-NoField = Здесь не нарисовано поле. Напишите { $side } строк по { $side } знаков: # для палубы и . для воды.
Unreadable-WaterLost = Вода не обозначена, а пробелы или пустые клетки могли потеряться. Обозначьте воду точкой.
Unreadable-CellsCutOff = Ряды разной длины, поэтому пустые клетки могли обрезаться. Обозначьте воду точкой.
Unreadable-RowsUnplaced = Рядов больше { $side }, и с обоих краёв есть пустые, поэтому неясно, где именно поле. Пронумеруйте ряды.
Unreadable-ColumnsUnplaced = Столбцов больше { $side }, и с обоих краёв есть пустые, поэтому неясно, где именно поле. Пронумеруйте ряды или обозначьте воду точкой.
Unreadable-StrayMark = В строке { $line } есть знак { $mark }, который не является ни палубой (#), ни водой (.).
Unreadable-StrayAmongLetters = В строке { $line } есть знак { $mark }. На поле, где у каждого корабля своя буква, воду обозначает только точка.
Unreadable-UnclearLetters = Эти буквы не дают нужного флота, и некоторые из них могут обозначать воду, выстрелы или два корабля. Обозначьте каждый корабль своей буквой, начиная с A, а всё остальное — точкой.
Unreadable-SeveralFleets = Корабли могут касаться, и эти палубы можно разделить на корабли несколькими способами. Перечислите корабли или обозначьте каждый своей буквой вместо #.
Unreadable-UnclearMarks = { $problem } Знаки на поле: { $marks }. Пишите # для палубы и . для воды.
Unreadable-Ship = { $cause }

MarkProblem-NoDeck = На поле нет палубы, которую можно отличить от воды.
MarkProblem-TooLittleWater = Палубы заняли бы половину поля или больше, поэтому неясно, какой знак означает воду.
MarkProblem-LoneMark = В одной клетке поля стоит знак, который не является ни палубой, ни водой.
MarkProblem-NoWay = Ни одно прочтение поля не даёт нужного числа палуб ({ $decks }).
MarkProblem-SeveralWays = Несколько разных прочтений поля дают нужное число палуб ({ $decks }).
MarkProblem-NotSquare = На поле не удаётся различить { $side } рядов по { $side } клеток.
MarkProblem-Ragged =
    В ряду { $row } — { $cells } { $cells ->
        [one] клетка
        [few] клетки
       *[many] клеток
    }, а должно быть { $side }.

MarkListing-Blank = пустое место
MarkListing-Emoji = "{ $emoji }"
MarkListing-Typed = { $mark }
MarkListing-InOneCell = { $mark } (в ряду { $row })
MarkListing-InCells =
    { $mark } ({ $cells } { $cells ->
        [one] клетка
        [few] клетки
       *[many] клеток
    })
MarkListing-CutShort = { $marks } и другие

BattleshipRefusal-NoSuchCell = { $text } нет на поле. Клетка записывается как столбец ({ $columns }) и ряд от 1 до { $side }, например { $example }.
BattleshipRefusal-OffTheField = Столбец { $column }, ряд { $row } — вне поля. Оба числа должны быть от 1 до { $side }.
BattleshipRefusal-NoSuchColumn = Столбца { $letter } нет. Есть такие: { $columns }.
BattleshipRefusal-LatinLetter = { $letter } — латинская буква, а столбцы этой партии кириллические: { $columns }. Используйте их или числа.
BattleshipRefusal-CyrillicLetter = { $letter } — кириллическая буква, а столбцы этой партии латинские: { $columns }. Используйте их или числа.
BattleshipRefusal-OtherAlphabet = Используйте столбцы этой партии: { $columns }.
BattleshipRefusal-NoSuchAnswer = { $text } — не ответ. Напишите «мимо», «ранил» или «убит» (miss, hit, sunk).
BattleshipRefusal-IllegalFleet = { $flaws } Исправьте флот.
BattleshipRefusal-TooManyShips =
    В списке { $count } { $count ->
        [one] корабль
        [few] корабля
       *[many] кораблей
    }, а должно быть { $due }.
BattleshipRefusal-NotTwoPlayers =
    В `players` { $count } { $count ->
        [one] запись
        [few] записи
       *[many] записей
    }. Укажите две, а для игрока без листа напишите {"{"}{"}"}.
BattleshipRefusal-IncompleteMove = Напишите либо `cell` вместе с `answer`, либо `"skipped": true`.
BattleshipRefusal-SharedColumns = На обоих листах столбцы обозначены { $written }. { $advice }
BattleshipRefusal-SharedRows = На обоих листах ряды обозначены { $written }. { $advice }
BattleshipRefusal-SharedFleet = На обоих листах корабли длиной { $lengths }, а `fleet` в этих правилах — { $fleet }. { $advice }
BattleshipRefusal-SharedSize = На обоих листах поле { $side }×{ $side }, а `size` в этих правилах другой. { $advice }
BattleshipRefusal-FleetCannotFit = Флот { $fleet } не помещается на поле { $side }×{ $side }. Уменьшите `fleet` или, если можно, дайте ему больше места через `size` или `side_touch`.
BattleshipRefusal-FleetTooTight = Флот { $fleet } оставляет слишком мало места на поле { $side }×{ $side }, чтобы расставить его случайно. Уменьшите `fleet` или, если можно, дайте ему больше места через `size` или `side_touch`.

RecordAdvice-RaggedRow =
    В ряду { $row } — { $cells } { $cells ->
        [one] клетка
        [few] клетки
       *[many] клеток
    }, а в каждом должно быть { $side }. Исправьте этот ряд.
RecordAdvice-UseOneAlphabet = Распознаются столбцы { $cyrillic } (алфавит `cyrillic`) или { $latin } (алфавит `latin`) и ряды от 1 до { $side }. Эта запись прочитана как `{ $alphabet }`. Запишите листы и ходы обозначениями одного алфавита.
RecordAdvice-StateRules = Укажите правила, по которым играли: добавьте { $rules } в `rules`, а также `"extra_shot": false`, если после попадания ход переходил. `"preset": "classic"` означает игру с кораблями 5-4-3-3-2.
RecordAdvice-NoSuchRules = Во флоте от 1 до 15 кораблей длиной от 1 до 6 клеток. Если корабли касаются сторонами, укажите `"side_touch": true` в `rules` и перечислите корабли.

ListPlace-Ship = Корабль { $number }
ListPlace-Cells = В { $list }

BattleshipFlaw-RaggedRow =
    В ряду { $row } — { $cells } { $cells ->
        [one] клетка
        [few] клетки
       *[many] клеток
    }, а поле должно быть { $side } на { $side }.
BattleshipFlaw-WrongSize =
    Поле имеет { $width } { $width ->
        [one] клетку
        [few] клетки
       *[many] клеток
    } в ширину и { $height } в высоту, а должно быть { $side } на { $side }.
BattleshipFlaw-WrongColumns = Столбцы обозначены { $written }, а в этой партии они { $columns }.
BattleshipFlaw-WrongRows = Ряды обозначены { $written }, а они должны идти от 1 до { $side }.
BattleshipFlaw-Slanted = Концы { $from } и { $to } не лежат ни в одном ряду, ни в одном столбце. Для непрямого корабля перечислите все клетки.
BattleshipFlaw-InPieces = Корабль { $ship } не цельный.
BattleshipFlaw-WrongShape = Корабль { $ship } имеет форму, которую эти правила не допускают.
BattleshipFlaw-TooLong = Корабль { $ship } слишком длинный: длина самого большого во флоте — { $longest }.
BattleshipFlaw-TooLongOrTouching = Корабль { $ship } слишком длинный: длина самого большого во флоте — { $longest } (корабли, которые касаются сторонами, считаются одним).
BattleshipFlaw-NoSplit = Палубы на поле (всего { $decks }) нельзя разделить на корабли длиной { $fleet }.
BattleshipFlaw-Overlap = Корабли { $one } и { $other } стоят на одной клетке.
BattleshipFlaw-SidesTouch = Корабли { $one } и { $other } касаются сторонами.
BattleshipFlaw-CornersTouch = Корабли { $one } и { $other } касаются углами.
BattleshipFlaw-Miscounted = Во флоте { $counts }.
BattleshipFlaw-ShipsOfSize =
    { $size ->
        [1] Катера
        [2] Эсминцы
        [3] Крейсеры
        [4] Линкоры
        [5] Пятипалубные корабли
       *[6] Шестипалубные корабли
    }: { $ships }.
BattleshipFlaw-FalseAnswer = На выстрел в { $cell } дан ответ «{ $given }», но { $fact }. Верный ответ — «{ $truth }».

ShipCount-OfSize =
    { $found } { $size ->
        [1] { $found ->
            [one] катер
            [few] катера
           *[many] катеров
        }
        [2] { $found ->
            [one] эсминец
            [few] эсминца
           *[many] эсминцев
        }
        [3] { $found ->
            [one] крейсер
            [few] крейсера
           *[many] крейсеров
        }
        [4] { $found ->
            [one] линкор
            [few] линкора
           *[many] линкоров
        }
        [5] { $found ->
            [one] пятипалубный корабль
            [few] пятипалубных корабля
           *[many] пятипалубных кораблей
        }
       *[6] { $found ->
            [one] шестипалубный корабль
            [few] шестипалубных корабля
           *[many] шестипалубных кораблей
        }
    } (на { $size } { $size ->
        [one] клетку
        [few] клетки
       *[many] клеток
    }), а нужно { $due }
ShipCount-Both = { $first }; { $second }

ShotFact-Water = там нет корабля
ShotFact-Ship = он попал в корабль, у которого ещё оставалась целая палуба
ShotFact-LastCell = выстрел попал в последнюю целую палубу корабля

FieldCaption-Legend = # палуба, x ответ «ранил» или «убит», o ответ «мимо», [ ] названо в нарушении
FieldCaption-Ships = Корабли: { $ships }

HangmanRefusal-NoGuess = Укажите либо `letter`, либо `word`.
HangmanRefusal-Joiner = Дефисы и апострофы открыты с самого начала. Назовите одну из букв { $letters }.
HangmanRefusal-NotInAlphabet = { $cause }. Назовите одну из букв { $letters }.
HangmanRefusal-NotOneLetter = { $text } — не одна буква (целое слово отправляют в `word`). Назовите одну из букв { $letters }.
HangmanRefusal-NotCanonical = Запишите попытку как { $canonical }.
HangmanRefusal-TooManyWords =
    Вы уже назвали { $count } { $count ->
        [one] слово
        [few] слова
       *[many] слов
    }. Называйте буквы.
HangmanRefusal-SetterGuesses = Тот, кто загадал слово, не отгадывает. Ждите соперника.
HangmanRefusal-PlaceOutside = Место { $place } вне слова. Считайте символы маски от 1.
HangmanRefusal-PlaceTaken = На месте { $place } уже стоит «{ $shown }». Называйте только места буквы «{ $letter }».
HangmanRefusal-MismatchedAnswer = На `letter` отвечайте полем `positions` ([] для промаха), а на `word` — полем `correct`.
HangmanRefusal-IllegalWord = { $cause } Выберите другое слово.
HangmanRefusal-NoPattern = Для каждого слова нужна начальная маска в `pattern`.
HangmanRefusal-PatternNotCanonical = Напишите `pattern` строчными буквами и без пробелов, кроме пробелов фразы.
HangmanRefusal-ImpossiblePattern = { $cause }. Исправьте { $field }.
HangmanRefusal-RecordOfTwoWords = В записи партии одно слово, поэтому её `scoring` должен быть `gallows`.
HangmanRefusal-RecordWithoutWord = Укажите слово в `sheet` или его начальную маску в `pattern`.
HangmanRefusal-SkippedWithGuess = У хода с `"skipped": true` нет ни попытки, ни ответа.
HangmanRefusal-NoLanguage = Укажите язык слова в `language` или алфавит в `alphabet`.
HangmanRulesRefusal-AlphabetWithDictionary = Для своего алфавита нет словаря. Укажите `"dictionary": false` или уберите `alphabet`.
HangmanRulesRefusal-PhrasesWithDictionary = В словаре нет фраз. Укажите `"dictionary": false` или уберите `phrases`.
HangmanRulesRefusal-AlphabetWithCategory = Сервер не подбирает слова для своего алфавита. Уберите `category` или `alphabet`.
HangmanRulesRefusal-TooFewLetters = В алфавите (`alphabet`) от 2 до 64 букв, а в этом их { $letters }.
HangmanRulesRefusal-RepeatedLetter = Буква { $character } повторяется в `alphabet`. Напишите её один раз: заглавная буква — та же самая, а ς — это σ.
HangmanRulesRefusal-Digit = В `alphabet` есть цифра { $character }. Пишите там только буквы.
HangmanRulesRefusal-Space = В `alphabet` есть пробел. Пишите буквы, ничем их не разделяя. Пробелы между словами разрешает `phrases`.
HangmanRulesRefusal-Joiner = В `alphabet` есть { $character }, а это не буква. Дефисы и апострофы в слове разрешены всегда, поэтому перечислите только буквы, каждую из них.
HangmanRulesRefusal-Accent = В Unicode нет отдельного символа для { $character }, поэтому это не может быть буквой в `alphabet`. Уберите диакритический знак.
HangmanRulesRefusal-NotALetter = В `alphabet` есть { $character }, а это не буква. Пишите только буквы, ничем их не разделяя.
HangmanRulesRefusal-BotSetsInAlphabet = Встроенный игрок не знает слов в собственном алфавите игры (`alphabet`), поэтому может только отгадывать. Уберите `setter` и `scoring` или играйте с человеком.

PatternProblem-NotInAlphabet = { $cause }, а скрытая буква обозначается _
PatternProblem-Length = В слове от 3 до 32 букв, а в этой маске их { $letters }
PatternProblem-PhraseLength = Во фразе не меньше 3 букв и не больше 64 знаков, а в этой маске их { $letters } и { $characters }
PatternProblem-MisplacedJoiner = Дефис или апостроф должен стоять между двумя буквами
PatternProblem-MustShowEnds = С `show_ends` маска показывает только первую и последнюю буквы, например в______а
PatternProblem-MustShowNothing = Без `show_ends` маска не показывает ни одной буквы
PatternProblem-SpacedOut = Во фразе пробел разделяет слова, а в этой маске он стоит после каждого знака. Уберите пробелы внутри слов или поставьте / между словами

WordMessage-Plural = { $word } — множественное число, а слово должно быть в единственном.
WordMessage-Inflected = { $word } — падежная форма, а слово должно быть в именительном падеже единственного числа.
WordMessage-ProperName = { $word } — имя собственное, а слово должно быть нарицательным существительным.
WordMessage-NotANoun = { $word } — не существительное.
WordMessage-Unknown = Слова { $word } нет в словаре.
WordMessage-NotInAlphabet = { $cause }.
WordMessage-Length = В слове от 3 до 32 букв, а в этом их { $letters }.
WordMessage-PhraseLength = Во фразе не меньше 3 букв и не больше 64 знаков, а в этой их { $letters } и { $characters }.
WordMessage-MisplacedJoiner = Дефис или апостроф должен стоять между двумя буквами.

ForeignCharacter-Latin = Латинской буквы { $character } нет в { $language } алфавите
ForeignCharacter-Cyrillic = Кириллической буквы { $character } нет в { $language } алфавите
ForeignCharacter-Other = Знака { $character } нет в { $language } алфавите
ForeignCharacter-Unlisted = Знака { $character } ({ $point }) нет в алфавите игры
ForeignCharacter-Space = Пробела нет в алфавите игры, а `phrases` выключено

LanguageName-Ukrainian = украинском
LanguageName-Russian = русском
LanguageName-English = английском

HangmanFlaw-NoWord = Здесь не написано слово.
HangmanFlaw-WrongPattern = Слово объявлено как { $announced }, но маска слова { $word } — { $due }.
HangmanFlaw-LetterDenied = Сказано, что буквы «{ $letter }» нет, но она стоит { $truth }.
HangmanFlaw-HiddenLetterDenied = Сказано, что буквы «{ $letter }» нет в скрытой части слова, но она стоит { $truth }.
HangmanFlaw-LetterMisplaced = Сказано, что буква «{ $letter }» стоит { $given }, а на самом деле — { $truth }.
HangmanFlaw-WordDenied = Попытка «{ $word }» названа неверной, но это и есть загаданное слово.
HangmanFlaw-WrongWordAccepted = Попытка «{ $word }» названа верной, но это не загаданное слово.

Whereabouts-Nowhere = её в слове нет
Whereabouts-Place = на месте { $place }
Whereabouts-Places = на местах { $places }

HangmanNote-WordNotKnown = Наш словарь не знает { $word } как существительное, но это ничего не доказывает.
HangmanNote-YoApart = Запись соответствует игре, где е и ё — разные буквы, и так она и оценена.
HangmanNote-JoinersSkipped = Запись соответствует игре, где места считают без дефисов и апострофов, и так она и оценена.
HangmanNote-YoApartAndJoinersSkipped = Запись соответствует игре, где е и ё — разные буквы, а места считают без дефисов и апострофов, и так она и оценена.
HangmanNote-SpacesSkipped = Запись соответствует игре, где места считают без пробелов, дефисов и апострофов, и так она и оценена.
HangmanNote-YoApartAndSpacesSkipped = Запись соответствует игре, где е и ё — разные буквы, а места считают без пробелов, дефисов и апострофов, и так она и оценена.

PuzzleLine-Places = место   { $numbers }
PuzzleLine-Word = слово   { $letters }
PuzzleLine-ClosedWord = слово    (не открыто)
PuzzleLine-Mask = маска   { $letters }
PuzzleLine-Misses = промахи  { $misses }
PuzzleLine-NoMisses = промахи  нет

GameRefusal-NothingAnnounced = В этой игре ничего не объявляют. Уберите маску.

ResultClause-Win = побеждает игрок { $winner } ({ $reason })
ResultClause-Draw = ничья ({ $reason })
ResultClause-Void = партия аннулирована, оба проиграли ({ $reason })

AuditRefusal-FileTooLarge = Журнал или запись может занимать не больше 1 МиБ. Проверяйте по одной партии.
AuditRefusal-TooManyReceipts = Отправьте не больше 1000 квитанций в `earlier_receipts`. Самая поздняя доказывает больше всего.
AuditRefusal-NoLogOrRecord = Отправьте либо `log` (при необходимости с `earlier_receipts`), либо `record`.
AuditRefusal-NoEvents = У журнала есть `format` 1 и `events` — список объектов. Экспортируйте его ещё раз.
AuditRefusal-Unsupported = Этот журнал содержит { $what }. Проверьте его более новой версией paper-referee.
AuditRefusal-GameNotUnderKind = Поместите партию в `{ $kind }` и не добавляйте ничего рядом.
AuditRefusal-TooManyMoves =
    В записи может быть не больше { $most } { $most ->
        [one] хода
        [few] ходов
       *[many] ходов
    }. Отправляйте по одной партии.
AuditRefusal-OutOfTurn = Его сделал игрок { $seat }, но была очередь игрока { $mover }. Проверьте этот ход и ответ перед ним.
AuditRefusal-ReceiptOfUnknownKey = `earlier_receipts[{ $index }]` подписана ключом, которого нет среди ключей сервера. Сохраните эту квитанцию: если её выдал этот сервер, то он избавился от ключа и мог изменить свою историю. Проверьте её ключами, которые вы сохранили вместе с ней, командой `paper-referee audit --jwks`.
AuditRefusal-ReceiptForged = `earlier_receipts[{ $index }]` повреждена или подделана. Отправьте квитанцию точно такой, какой её выдал сервер.
AuditRefusal-ReceiptOfOtherGame = `earlier_receipts[{ $index }]` относится к другой партии. Отправляйте квитанции только этой партии.

Unsupported-Format = более новый формат
Unsupported-Event = событие неизвестного типа { $name }
Unsupported-Kind = неизвестный вид игры { $name }
Unsupported-Version = более новую версию в `{ $field }`

LogPlace-Log = В журнале

LogFault-Gap = События { $seq } не хватает, или оно не на своём месте.
LogFault-BrokenLink = Событие { $seq } не даёт своего хеша, значит, оно или что-то перед ним изменено.
LogFault-BadSignature = Эту квитанцию сервер не подписывал.
LogFault-ReceiptMismatch = Квитанция относится к событию { $seq } партии { $game_id }, а не к концу этого журнала.
LogFault-Rewritten = Более ранняя квитанция заверяет событие { $seq }, которого в этом журнале нет.
LogFault-RewrittenUnchecked = Более ранняя квитанция заверяет событие { $seq }, которого в этом журнале нет. Её подпись не проверена.
LogFault-NotCreated = Журнал не начинается с события `created` этой партии.
LogFault-NoStart = У журнала нет начала.
LogFault-UnreadableEvent = Событие { $seq } не удаётся прочитать: { $cause }.
LogFault-CutShort = В журнале не хватает того, что должно следовать за его последним событием.
LogFault-SealMismatch = Лист игрока { $seat } не соответствует своей печати.
LogFault-LotMismatch = Секрет жребия не соответствует `lot_seal`.
LogFault-Differs = Событие { $seq } должно быть таким: { $due }.
LogFault-NotAllowed = Правила не допускают здесь событие { $seq } (`{ $name }`). { $cause }

ReplayRefusal-Unprompted = Ничто перед ним его не требует.
ReplayRefusal-OutageTooLong = Простой дольше времени, прошедшего с предыдущего события.
ReplayRefusal-Late = Оно произошло после истечения срока.
ReplayRefusal-NoDeadlinePassed = Ни один срок ещё не истёк.
ReplayRefusal-UnfitStart = Его игрок, версии или `lot_seal` не соответствуют партии.
ReplayRefusal-Repeat = Оно повторяет более раннее событие.

TermsRefusal-MoveSeconds = Укажите `move_seconds` от 1 до 1209600 (14 дней).
TermsRefusal-DisputeSeconds = Укажите `dispute_seconds` от 1 до 1209600 (14 дней).
TermsRefusal-ClockSeconds = Укажите `clock.seconds` от 1 до 1209600 (14 дней).
TermsRefusal-ClockIncrement = Укажите `clock.increment` от 0 до 86400 (сутки).
TermsRefusal-RulesNotForPaper = По этим правилам играют только в режиме `refereed`. Уберите `mode`.
TermsRefusal-BotOnPaper = Встроенный игрок играет только в режиме `refereed`. Уберите `mode` или `house`.
TermsRefusal-SeveralOpponents = Укажите не больше одного из `opponent`, `house` и `invite`.
TermsRefusal-OpponentsOfClosedGame = `opponents` — только для партии, соперник в которой ещё не выбран. Уберите это поле.
TermsRefusal-RatedBot = Для рейтинговой партии нужны две учётные записи. Уберите `rated` или `house`.
TermsRefusal-RatedWithoutLot = В рейтинговой партии `first_move` должен быть `lot`.
TermsRefusal-RatedVariant = Рейтинговая партия идёт по обычным правилам. Уберите варианты правил или `rated`.
TermsRefusal-RatedMoveSeconds = В рейтинговой партии `move_seconds` должно быть не меньше 10.
TermsRefusal-RatedClock = В рейтинговой партии `clock.seconds` должно быть не меньше 60.
TermsRefusal-RatedDisputeSeconds = В рейтинговой партии `dispute_seconds` должно быть не меньше `move_seconds` и 60.

PlayRefusal-BadNonce = `nonce` — это не больше 64 шестнадцатеричных цифр.
PlayRefusal-OwnGame = Вы создали эту партию и уже участвуете в ней. Присоединиться должен другой игрок.
PlayRefusal-OthersChallenge = Эта партия — вызов другому игроку. Присоединитесь к другой.
PlayRefusal-SeatsTaken = Оба места заняты. Присоединитесь к другой партии или создайте свою.
PlayRefusal-NotChallenged = Отклонить вызов может только тот, кого вызвали. Участник партии может её отменить.
PlayRefusal-JoinedAlready = Вы уже присоединились. Отмените партию до её начала или сдайтесь во время неё.
PlayRefusal-TooLateToAbort = Партия уже началась, поэтому отменить её нельзя. Вместо этого можно сдаться.
PlayRefusal-SheetIsIn = Ваш лист уже сдан, и изменить его нельзя. Играйте с ним дальше.
PlayRefusal-NobodyJoined = Ещё никто не присоединился. Сдайте лист, когда `status` станет `setup`.
PlayRefusal-NotTheSetter = В этой партии загадывает соперник. Дождитесь начала игры.
PlayRefusal-SealOutsidePaper = `seal` — только для бумажных партий. Сдайте сам лист.
PlayRefusal-BadSeal = `seal` — это 64 шестнадцатеричные цифры SHA-256.
PlayRefusal-ServerAnswers = В партии с судьёй отвечает сервер. Делайте ход, когда наступит ваша очередь.
PlayRefusal-AnsweredAlready = Вы уже ответили на это, а изменить ответ нельзя.
PlayRefusal-OtherMoveAsked = Вас спрашивали не об этом. Ответьте на то, что показано в `pending`.
PlayRefusal-NothingAsked = Ничто не ждёт ответа. Кто что должен сделать, показано в `awaiting`.
PlayRefusal-GameOver = Эта партия окончена. Создайте новую.
PlayRefusal-PlayEnded = Ходы закончились. Шаги разбора показаны в `awaiting`.
PlayRefusal-NotStarted = Партия ещё не началась. Кто что должен сделать сначала, показано в `awaiting`.
PlayRefusal-NotYourTurn = Сейчас ход соперника. Подождите, пока в `awaiting` появится ваш номер.
PlayRefusal-NotAPlayer = Вы не участвуете в этой партии. Сначала присоединитесь к какой-нибудь.
PlayRefusal-MoveBeforeStart = Ход сделан до начала партии.
PlayRefusal-TooEarlyToAbort = У соперника ещё есть время начать. Если он не начнёт до { $from }, отмените партию.
PlayRefusal-GiftSeconds = Укажите `seconds` от 1 до 86400 (сутки).
PlayRefusal-GiftsTooLong = За одну партию сопернику можно добавить не больше суток. Ещё можно добавить `seconds`: { $left }.
PlayRefusal-TooManyGifts = Вы уже добавляли время столько раз, сколько можно за одну партию: { $most }.
PlayRefusal-GiftInTournament = В турнире нельзя добавлять время, так как ждать пришлось бы и остальным игрокам.
PlayRefusal-AnswerFirst = Последний ход ({ $action }) ещё без ответа. Сначала ответьте на него.
PlayRefusal-AwaitAnswer = Последний ход ({ $action }) ещё без ответа. Дождитесь его.

DisputeRefusal-NothingProven = Полученные ответы не доказывают нарушения. Играйте дальше: листы откроют в конце. Если вы уверены, что соперник солгал, решите это сейчас: сдайтесь, а затем проверьте лист той же претензией. Вы победите, если нарушение найдётся, и проиграете, если нет.
DisputeRefusal-NoAnswersGiven = В этой партии соперник не даёт ответов, поэтому ни один не может быть ложным. Играйте дальше.
DisputeRefusal-CannotInspect = Сейчас не ваша очередь проверять. Кто что должен сделать, показано в `awaiting`.
DisputeRefusal-CannotAccept = Сейчас не ваша очередь принимать результат. Кто что должен сделать, показано в `awaiting`.
DisputeRefusal-CannotTrack = Сейчас не время сдавать запись выстрелов. Кто что должен сделать, показано в `awaiting`.
DisputeRefusal-NothingToReveal = Лист открывает только тот, кто отправил `seal`. Лист, который хранит сервер, открывается сам.
DisputeRefusal-TooLateToReveal = Время открыть лист истекло. Что осталось сделать, показано в `awaiting`.
DisputeRefusal-TooEarlyToReveal = Откройте лист, когда `status` станет `review`.
DisputeRefusal-TrackingIsIn = Ваша запись выстрелов уже сдана, и изменить её нельзя. Ждите соперника.
DisputeRefusal-BotCannotPeek = Встроенный игрок никогда не получает вашего листа. Вместо этого посмотрите проверку партии.
DisputeRefusal-PeekingBeforePlay = Заявить о подглядывании можно во время игры или разбора. До начала партию можно отменить.
DisputeRefusal-NoClaimToAnswer = Ни одно заявление о подглядывании не ждёт вашего ответа. Кто что должен сделать, показано в `awaiting`.
DisputeRefusal-ModeratorPlays = Вы играете в этой партии. Оставьте заявление другому модератору.
DisputeRefusal-NoClaimToDecide = Модератор рассматривает только оспоренное заявление в рейтинговой партии. Выберите его из списка GET /v1/claims.
DisputeRefusal-BadSalt = `salt` — это не больше 128 шестнадцатеричных цифр, как при запечатывании.
DisputeRefusal-SheetTooLong = В `sheet` может быть не больше 2048 байт. Отправьте тот лист, который был запечатан.
DisputeRefusal-SealMismatch = Этот лист и соль не дают вашей печати. Отправьте их байт в байт такими, какими они были запечатаны.

BrokenGame-NoSheet = Здесь партии нужен лист, а его нет.
BrokenGame-NoLot = Здесь партии нужен жребий, а его нет.
BrokenGame-NoOpening = Здесь должен быть открыт лист, а этого нет.
BrokenGame-NoAnswer = Здесь партии нужен ответ, а его нет.
BrokenGame-NoStart = Сохранённый журнал не начинается с `created`.
BrokenGame-UnreadableEvent = Сохранённое событие не удаётся прочитать: { $cause }.

ReportLine-Title =
    Партия { $id }: { $kind }, { $mode }, { $events } { $events ->
        [one] событие
        [few] события
       *[many] событий
    }.
ReportLine-OfRecord = Запись партии, сыгранной в другом месте.
ReportLine-NotIntact = Журнал ПОВРЕЖДЁН.
ReportLine-Signed = Журнал цел, и его подпись действительна.
ReportLine-Unchecked = Журнал цел, но его подпись не проверена.
ReportLine-UncheckedWarning = Внимание: без проверенной подписи этот журнал мог написать кто угодно. Никого не обвиняйте, пока он не сверен с ключами сервера, с которого он получен.
ReportLine-Faults = Изъяны журнала
ReportLine-Fault = { $code }, событие { $seq }: { $message }
ReportLine-Sheet = Лист игрока { $seat }
ReportLine-Findings = Нарушения
ReportLine-Finding = игрок { $seat }, { $code }: { $message }
ReportLine-FindingAtEvent = игрок { $seat }, { $code }, событие { $seq }: { $message }
ReportLine-FindingAtMove = игрок { $seat }, { $code }, { $number }: { $message }
ReportLine-Ruling = Решение
ReportLine-Step = шаг { $rule }: { $message }
ReportLine-Note = примечание: { $message }
ReportLine-Verdict = Игрок { $seat }: { $verdict }
ReportLine-VerdictWithReason = Игрок { $seat }: { $verdict }, потому что { $reason }
ReportLine-FinalResult = Результат: { $result }
ReportLine-ProvisionalResult = Предварительный результат: { $result }
ReportLine-NoResult = Результата нет.
ReportLine-NoResultFollows = Из этого журнала не следует никакого результата.
ReportLine-NoResultYet = Результата ещё нет: партия не окончена.

UnverifiedReason-SheetNotOpen = лист не открыт
UnverifiedReason-SheetMissing = лист был открыт, но в этом журнале его нет или он не соответствует печати
UnverifiedReason-SheetNotGiven = лист не предоставлен
UnverifiedReason-WordNotKnown = наш словарь не знает это слово как существительное
UnverifiedReason-LogNotFollowed = в журнале есть изъян, и его не удалось оценить до конца

FindingMessage-MissedTurn = Игрок { $seat } не успел сделать ход или ответить.
FindingMessage-Peeking = Игрок { $seat } видел лист соперника.
FindingMessage-SheetWithheld = Игрок { $seat } не открыл свой лист по требованию.
FindingMessage-SheetAltered = Лист игрока { $seat } не тот, что был в начале.
FindingMessage-ImpossibleAnswers = Ни один допустимый лист не подходит ко всем ответам игрока { $seat }, поэтому не все они честны.
FindingMessage-SheetNotInLog = Это обнаружено при проверке листа игрока { $seat }. Самого листа в этом журнале нет.

StepMessage-MissedTurn = Игрок { $seat } пропустил ход, и на этом партия закончилась.
StepMessage-MissedTurnExcused = Игрок { $seat } пропустил ход, и на этом партия закончилась. Это не засчитано, потому что соперник нарушил правила.
StepMessage-RuleBroken = Доказано, что игрок { $seat } нарушил правило, и на этом партия закончилась.
StepMessage-InspectionAwaited = Игрок { $seat } может проверить лист соперника или принять результат.
StepMessage-SheetAwaited = Игрок { $seat } должен открыть свой лист.
StepMessage-Accepted = Игрок { $seat } принял результат без проверки.
StepMessage-NothingFound = У игрока { $seat } нарушений не найдено.
StepMessage-ResultStands = Результат остаётся в силе: { $result }.
StepMessage-NewResultStands = Новый результат остаётся в силе: { $result }.
StepMessage-WinPasses = Игрок { $from } нарушил правила ({ $violations }), поэтому победа переходит к игроку { $to }.
StepMessage-BothViolated = Правила нарушили оба: игрок { $one } ({ $by_one }) и игрок { $other } ({ $by_other }).
StepMessage-TrackingAwaited = Каждый сдаёт свою запись выстрелов.
StepMessage-TrackingRight = Запись выстрелов игрока { $seat } совпадает с полученными ответами.
StepMessage-TrackingWrong = Запись выстрелов игрока { $seat } расходится с полученными ответами.
StepMessage-TrackingMissing = Игрок { $seat } не сдал запись выстрелов.
StepMessage-CrossCheckWon = Игрок { $seat } вёл верную запись и побеждает.
StepMessage-Void = Партия аннулирована, оба проиграли.
StepMessage-MoveRepeated = { $Number } повторяет более ранний ход и не засчитывается.
StepMessage-MovesIgnored = Конец партии — { $last }, поэтому дальнейшие ходы не учтены.
StepMessage-SearchUndecided = Поиск листа, который подходил бы к ответам игрока { $seat }, не дошёл до конца, и это ничего не доказывает.
StepMessage-PeekingUndecided = Заявление о том, что игрок { $seat } подглядывал, ещё не рассмотрено.
StepMessage-ShownLetter = { $Number }: на букву «{ $letter }», открытую с самого начала, дан ответ «нет». Это не засчитано как промах.
StepMessage-WordNotKnown = { $note }
StepMessage-Convention = { $note }

ProofRefusal-NotAProof = Это не начинается с `c2sp.org/tlog-proof@v1`. Сохраните ответ на `GET /v1/games/{"{"}id{"}"}/proof`.
ProofRefusal-Damaged = В доказательстве отсутствует или не читается такая часть: { $part }. Получите доказательство ещё раз.
ProofRefusal-BadKey = { $key } — не ключ проверки. Возьмите ключ из `keys` в `GET /v1/archive`.
ProofRefusal-OfRecord = Записанная партия сыграна в другом месте, поэтому её нет ни в одном архиве. Дайте экспортированный журнал.
ProofRefusal-OfRedaction = Это доказательство относится к изъятию листа и ничего не говорит о журнале партии.
ProofRefusal-OfOtherGame = Запись архива относится к другой партии, { $game_id }.
ProofRefusal-LogUnfinished = Журнал экспортирован до конца партии. Экспортируйте его ещё раз.

ProofPart-Entry = запись
ProofPart-Index = номер
ProofPart-Path = список хешей
ProofPart-Checkpoint = контрольная точка

ProofFault-NotIncluded = Хеши доказательства не ведут от его записи к его контрольной точке.
ProofFault-Forged = Контрольную точку этого доказательства сервер не подписывал.
ProofFault-OtherEnd = По архиву партия закончилась событием { $seq }, а этот журнал заканчивается не им.

ProofLine-Valid = Партия является записью { $index } из { $size } в архиве { $origin }, и подпись контрольной точки действительна.
ProofLine-Unchecked = Доказательство называет запись { $index } архива { $origin }, но его контрольную точку не подписал ни один известный ключ.
ProofLine-Faulty = Доказательство НЕ подтверждается.

AccountRefusal-BadToken = Токен недействителен, просрочен или отозван. Обновите его или войдите снова.
AccountRefusal-TicketAsToken = Билет действует только как `?ticket=`. Отправьте токен доступа.
AccountRefusal-NoTicket = Это не билет. Билет выдаёт POST /v1/me/tickets.
AccountRefusal-NotOwnPlayer = `Referee-As` не называет ни одного из ваших управляемых игроков. Отправьте `id` одного из них.
AccountRefusal-LacksScope = У этого токена API нет разрешения `{ $scope }`. Создайте токен с ним.
AccountRefusal-NeedsSession = Токен API не может управлять учётной записью. Войдите с паролем.
AccountRefusal-NotForManagedPlayer = Управляемый игрок не может этого сделать. Уберите `Referee-As`.
AccountRefusal-UnusableKey = Ключ подписи непригоден: { $cause }.
AccountRefusal-NoSuchPlayer = Игрока с именем { $name } нет. Проверьте написание.
AccountRefusal-Suspended = Учётная запись { $name } приостановлена. Обратитесь к оператору сервера.
AccountRefusal-NoSuchManagedPlayer = Вы не управляете игроком с таким именем. См. GET /v1/me/players.
AccountRefusal-PasswordLength =
    В { $field } { $length } { $length ->
        [one] символ
        [few] символа
       *[many] символов
    }, а должно быть от 8 до 256.
AccountRefusal-HashingFailed = Не удалось вычислить хеш: { $error }.
AccountRefusal-TooManyWrongPasswords = Для этого имени введено слишком много неверных паролей. Подождите { $seconds } с.
AccountRefusal-NameTaken = Имя { $name } занято или когда-то было занято. Выберите другое.
AccountRefusal-WrongConfirmation = В { $field } неверный пароль. Отправьте действующий пароль учётной записи.
AccountRefusal-WrongPassword = Неверное имя или пароль. Проверьте оба или сначала зарегистрируйтесь.
AccountRefusal-BadRefreshToken = Этот токен обновления недействителен, или его сеанс завершён. Войдите снова.
AccountRefusal-RefreshTokenReused = Этот токен обновления уже использован, поэтому его сеанс завершён. Войдите снова.
AccountRefusal-NoScopes = `scopes` пусто. Укажите `read`, `play` или `manage`.
AccountRefusal-NoSuchToken = У вас нет такого токена. См. GET /v1/me/tokens.
AccountRefusal-BadUsername = Выберите другое `username`: { $cause }. Можно от 3 до 32 латинских или кириллических букв (одного алфавита), цифр, _ или -.
AccountRefusal-InvisibleDisplayName = В `display_name` нет видимых символов. Напишите имя или отправьте пустую строку, чтобы его убрать.

UsernameFault-Character = в нём есть { $character }
UsernameFault-Length =
    в нём { $length } { $length ->
        [one] символ
        [few] символа
       *[many] символов
    }
UsernameFault-MixedScripts = в нём смешаны латинские и кириллические буквы

CommonRefusal-BadLimit = Укажите `limit` от 1 до { $largest }.
CommonRefusal-BadCursor = Этот `cursor` не из этого списка. Отправьте его `next_cursor` без изменений.
CommonRefusal-UnreadableValue = Сохранённое значение не удаётся прочитать: { $cause }.
CommonRefusal-EmptyText = Поле { $field } пусто. Напишите от 1 до { $longest } символов.
CommonRefusal-TextTooLong =
    Поле { $field } слишком длинное. Можно не больше { $longest } { $longest ->
        [one] символа
        [few] символов
       *[many] символов
    }.
CommonRefusal-ControlCharacter = В поле { $field } есть управляющий символ U+{ $number }. Уберите его.
CommonRefusal-KeyReused = Этот `Idempotency-Key` уже приходил с другим телом запроса. Возьмите новый ключ.
CommonRefusal-Busy = На сервере ждёт слишком много такой работы. Попробуйте чуть позже.
CommonRefusal-JobFailed = На сервере произошёл сбой. Сообщите его оператору `X-Request-Id` этого ответа.

CapRefusal-UnfinishedGames =
    Достигнут предел: { $most } { $most ->
        [one] незаконченная партия
        [few] незаконченные партии
       *[many] незаконченных партий
    }. Сначала закончите или отмените одну.
CapRefusal-PairedGames = Достигнут предел незаконченных назначенных партий одного участника: { $most }. Подождите, пока одна закончится.
CapRefusal-Challenges = Достигнут предел вызовов без ответа от игроков одного владельца игрокам другого: { $most }. Сначала отмените один.
CapRefusal-Seeks = Достигнут предел поисков соперника: { $most }. Сначала удалите один.
CapRefusal-ApiTokens = Достигнут предел токенов API: { $most }. Сначала удалите один.
CapRefusal-Webhooks = Достигнут предел вебхуков: { $most }. Сначала удалите один.
CapRefusal-Streams = Достигнут предел открытых потоков и долгих опросов: { $most }. Закройте один или следите за всеми партиями в потоке учётной записи.
CapRefusal-ManagedPlayers = Достигнут предел управляемых игроков: { $most }. Сначала удалите одного.
CapRefusal-Groups = Достигнут предел групп одного владельца: { $most }. Воспользуйтесь одной из имеющихся.
CapRefusal-Members = Достигнут предел участников группы: { $most }. Попросите её владельца исключить кого-нибудь.
CapRefusal-Tournaments = Достигнут предел идущих турниров в группе: { $most }. Отмените один или подождите.

EngineRefusal-HistoryChanged = Пока эту партию читали, база данных была заменена. Отправьте запрос ещё раз.
EngineRefusal-Flooded = Эту партию меняет слишком много запросов. Отправьте свой ещё раз.
EngineRefusal-EmptyDraft = У новой партии нет ни одного события.
EngineRefusal-NoSuchGame = Такой партии нет. Проверьте её идентификатор.
EngineRefusal-OtherKind = Этот маршрут — для игры «{ $route }», а это игра «{ $kind }».
EngineRefusal-RulesNotAccepted = Вас записали в игру, правила которой отличаются от традиционных, и ваш обычный лист может их нарушить. Прочитайте её `rules` и отправьте печать с `"accept_rules": true`.
EngineRefusal-MoveLost = Принятого хода нет в партии.

GroupRefusal-NoSuchGroup = Такой группы нет. Проверьте её идентификатор.
GroupRefusal-NoSuchTournament = Такого турнира нет. Проверьте его идентификатор.
GroupRefusal-NotOwner = Это может сделать только владелец группы. Обратитесь к нему.
GroupRefusal-WrongInviteCode = Это не `invite_code` этой группы. Попросите у её владельца действующий код.
GroupRefusal-CannotRemove = Прекратить участие в группе может только её владелец или сам участник.
GroupRefusal-NotMember = Игрок { $name } не состоит в этой группе. Чтобы вступить, нужен её `invite_code`.
GroupRefusal-NamedTwice = В `players` дважды указано { $name }. Укажите каждого один раз.

SweepRefusal-MovedOn = Партия уже изменилась.

LeagueRefusal-BadSize = Укажите от 2 до 64 игроков в `players` и `games_per_pair` от 1 до 100.
LeagueRefusal-TooManyGames =
    В турнире может быть не больше { $most } { $most ->
        [one] партии
        [few] партий
       *[many] партий
    }. Уменьшите `games_per_pair`, `round_count` или `best_of`.
LeagueRefusal-AlreadyFinished = Этот турнир окончен, и отменить его нельзя.
LeagueRefusal-SeatsPlayers = Игроков рассаживает турнир. Уберите из `game` поля `opponent`, `house`, `invite`, `players` и `group`.
LeagueRefusal-BadField = Укажите от 2 до { $most } игроков в `players` или задайте `starts_at`, чтобы они записались сами.
LeagueRefusal-WrongOption = `{ $option }` действует, только когда `format` — `{ $format }`. Уберите это поле или измените формат.
LeagueRefusal-OutOfRange = Задайте `{ $option }` от 1 до { $most }.
LeagueRefusal-EvenBestOf = `best_of` должно быть нечётным, например 1, 3 или 5.
LeagueRefusal-StartInThePast = Время `starts_at` уже прошло. Задайте более позднее или уберите это поле, чтобы начать сейчас.
LeagueRefusal-NotYourEntry = Записать участника или снять его может только владелец группы или он сам.
LeagueRefusal-WithdrawnByOwner = Вас снял владелец группы, поэтому записать вас снова может только он.
LeagueRefusal-AlreadyStarted = Записываться поздно: турнир уже начался, а поздняя запись возможна только в швейцарской системе.
LeagueRefusal-NoRoundLeft = Записываться поздно: последний тур уже начался.
LeagueRefusal-Over = Поздно: этот турнир окончен или отменён.
LeagueRefusal-Full = Мест нет: ещё один участник превысил бы предел числа игроков или партий.
LeagueRefusal-NotEntered = { $name } нет среди участников этого турнира.
LeagueRefusal-PairingFailed = Не удалось составить пары тура. Попробуйте ещё раз.

MatchmakingRefusal-BlocksSelf = Нельзя заблокировать себя. Назовите другого игрока.
MatchmakingRefusal-Blocked = Этот игрок вас заблокировал. Сыграйте с кем-нибудь другим.
MatchmakingRefusal-OwnBlock = Вы заблокировали этого игрока или его владельца. Разблокируйте его или сыграйте с кем-нибудь другим.
MatchmakingRefusal-OnlyHumans = Эта партия только для людей, а ваша учётная запись отмечена как бот. Присоединитесь к другой.
MatchmakingRefusal-OnlyBots = Эта партия только для ботов. Присоединитесь к другой.
MatchmakingRefusal-BadPlayers = Для `players` нужны два имени и `group`, без `opponent`, `house` или `invite`.
MatchmakingRefusal-BadOpponent = Назовите в `opponent` другую учётную запись. Для встроенного игрока отправьте `house`.
MatchmakingRefusal-OpponentDeleted = Учётная запись этого игрока удалена. Вызовите другого.
MatchmakingRefusal-BotInGroup = Встроенный игрок не состоит ни в одной группе. Уберите `group` или `house`.
MatchmakingRefusal-NeedsInviteCode = Эта партия — по приглашению. Отправьте `invite_code`, который есть у её создателя.
MatchmakingRefusal-RulesNotAccepted = В этой игре правила отличаются от традиционных, и ваш обычный лист может их нарушить. Прочитайте её `rules` и присоединитесь с `"accept_rules": true`.
MatchmakingRefusal-NotFinished = Реванш возможен только после оконченной партии. Закончите эту или создайте новую.
MatchmakingRefusal-NoSuchSeek = У вас нет такого поиска соперника, или его срок истёк. Создайте новый.
MatchmakingRefusal-SeekNamesOpponent = Поиск сам подбирает соперника. Уберите `opponent`, `house`, `invite` и `players`.
MatchmakingRefusal-SeekPaired = По этому поиску уже создана партия { $game }. Сыграйте или отмените её.

ModerationRefusal-OwnGame = В этой партии играете вы или ваш управляемый игрок. Оставьте заявление другому модератору.
ModerationRefusal-NoReason = `reason` пусто. Объясните игрокам причину.
ModerationRefusal-NotModerator = Это может сделать только модератор. Попросите эту роль у оператора сервера.

OperatorRefusal-BuiltInPlayer = Это встроенный игрок. Назовите учётную запись.
OperatorRefusal-NoPassword = У управляемого игрока нет пароля. За него действует его владелец.
OperatorRefusal-SheetsInUse = Этой партии ещё нужны её листы. Удалите их, когда она закончится.

RatingRefusal-NotOnBoard = Этого игрока нет в этой таблице лидеров. Для этого нужна рейтинговая партия.
RatingRefusal-NotActive = Этого игрока нет в этой таблице лидеров. Для этого нужна рейтинговая партия со времени `active_since`.
RatingRefusal-NotOnClubBoard = Этого игрока нет в этой таблице лидеров. Для этого нужна завершённая партия в группе в течение сезона.
RatingRefusal-NoResult = У партии { $game } нет результата для рейтинга.

StreamRefusal-HistoryLost = Отправленных событий больше нет в журнале.
StreamRefusal-TooManyStreams = На этом сервере слишком много открытых потоков. Попробуйте чуть позже.

ArchiveRefusal-BadTileAddress = Плитки с таким адресом не бывает. Адрес записывается как `0/000`, `0/x001/234` или `entries/017.p/5`.
ArchiveRefusal-NoSuchTile = В архиве ещё нет этой плитки. Его контрольная точка показывает, докуда он доходит.
ArchiveRefusal-NotEntered = Партии ещё нет в архиве. Она вносится в течение 5 с после окончания.
ArchiveRefusal-BadLimit = Укажите `limit` от 1 до { $largest }.

StoreRefusal-QueryFailed = На сервере произошёл сбой. Сообщите его оператору `X-Request-Id` этого ответа.
StoreRefusal-Unreachable = База данных не отвечает. Отправьте запрос ещё раз чуть позже.

WebhookRefusal-NotAUrl = `url` должен быть адресом вида https://example.org/hook, длиной до 2000 символов, без имени и пароля.
WebhookRefusal-NotHttps = `url` должен начинаться с https://. Обычный http разрешён только в сетях, которые указал оператор сервера.
WebhookRefusal-NotPublic = `url` ведёт не на публичный адрес. Укажите другой или попросите оператора сервера разрешить эту сеть.
WebhookRefusal-NoSuchWebhook = У вас нет такого вебхука. См. GET /v1/me/webhooks.

OauthRefusal-BadRedirect = Приложение указало непригодный `redirect_uri`. Нужен адрес https или http на этом же компьютере, без фрагмента и имени пользователя.
OauthRefusal-BadClient = Приложение должно указать `client_id` длиной от 1 до 200 символов.
OauthRefusal-BadParameter = Параметр `{ $name }` отсутствует, слишком длинный или повторяется.
OauthRefusal-BadResponseType = `response_type` должен быть `code`.
OauthRefusal-BadChallenge = Нужны `code_challenge_method=S256` и `code_challenge` из 43 символов base64url.
OauthRefusal-BadScope = В `scope` можно перечислить через пробел `read`, `play` и `manage`.
OauthRefusal-BadGrantType = `grant_type` должен быть `authorization_code`.
OauthRefusal-BadCode = Код неизвестен, просрочен или уже использован. Начните вход заново.
OauthRefusal-CodeMismatch = `code_verifier`, `client_id` или `redirect_uri` не те, с которыми выдан код. Начните вход заново.
OauthRefusal-Denied = Пользователь не дал доступа.
OauthRefusal-ConsentExpired = Срок этой страницы истёк. Вернитесь в приложение и начните вход заново.
OauthRefusal-CrossSite = Эта форма отправлена с другого сайта. Вернитесь в приложение и начните вход заново.

## Codes

code-wrong_size = неверный размер поля
code-wrong_coordinates = неверные координаты
code-wrong_fleet = неверный состав флота
code-ships_touch = корабли касаются
code-unreadable_sheet = нечитаемый лист
code-illegal_word = недопустимое слово
code-wrong_pattern = неверная маска
code-sheet_altered = лист изменён
code-sheet_withheld = лист не открыт
code-false_answer = ложный ответ
code-impossible_answers = невозможные ответы
code-missed_turn = пропущенный ход
code-peeking = подглядывание
code-fleet_sunk = флот потоплен
code-word_guessed = слово отгадано
code-hanged = виселица дорисована
code-attempts = по числу попыток
code-resignation = соперник сдался
code-violation = нарушение
code-cross_check = сверка записей
code-miss = мимо
code-hit = ранил
code-sunk = убит
code-shot = выстрел
code-guess = попытка
code-battleship = Морской бой
code-hangman = Виселица
code-refereed = с судьёй
code-paper = бумажная
code-clean = нарушений нет
code-violated = есть нарушение
code-unverified = не проверено
code-unanswered = без ответа
code-admitted = признано
code-denied = оспорено
code-referred = передано модератору
code-upheld = удовлетворено
code-dismissed = отклонено
code-lapsed = срок истёк
code-win = победа
code-draw = ничья
code-loss = поражение
code-running = идёт
code-scheduled = запланирован
code-finished = окончен
code-cancelled = отменён
code-base = основание
code-post = столб
code-beam = перекладина
code-rope = верёвка
code-head = голова
code-body = туловище
code-left_arm = левая рука
code-right_arm = правая рука
code-left_leg = левая нога
code-right_leg = правая нога
code-left_foot = левая ступня
code-right_foot = правая ступня

## Error codes

title-malformed_json = Это не JSON
meaning-malformed_json = Тело запроса — не JSON в UTF-8 или UTF-16. Пояснение называет строку и символ.
title-unauthenticated = Вход не выполнен
meaning-unauthenticated = Токена нет, он неверен, просрочен или отозван, либо при входе указан неверный пароль. Обновите сеанс или войдите.
title-forbidden = Вам этого нельзя
meaning-forbidden = Автор запроса опознан, но ему это не разрешено: он не играет в этой партии, не состоит в группе, заблокирован, приостановлен или не имеет разрешения, кода приглашения или действующего пароля.
title-not_found = Не найдено
meaning-not_found = Такого маршрута, партии, игрока или другого объекта нет. Проверьте адрес.
title-method_not_allowed = Не тот метод
meaning-method_not_allowed = Маршрут существует, но не с этим методом. Возможные методы перечислены в заголовке Allow.
title-username_taken = Имя занято
meaning-username_taken = У кого-то есть или было это имя, в любом регистре или форме Юникода. Выберите другое.
title-game_full = Мест нет
meaning-game_full = Оба места заняты. Присоединитесь к другой партии.
title-not_started = Партия не началась
meaning-not_started = Партия ещё ждёт игрока или лист. Кого именно, показывает список awaiting.
title-not_your_turn = Не ваш ход
meaning-not_your_turn = Сейчас ход соперника. Подождите, пока в списке awaiting появится ваш номер.
title-answer_pending = Ожидается ответ
meaning-answer_pending = В бумажной партии на последний ход нужно ответить, прежде чем делать следующий.
title-game_over = Партия окончена
meaning-game_over = Ходы закончились, или партия отменена. Повтор уже сделанного хода всё равно даёт 200.
title-already_sealed = Лист уже сдан
meaning-already_sealed = Вы уже сдали другой лист, а изменить лист нельзя.
title-not_allowed_now = Сейчас нельзя
meaning-not_allowed_now = Действие не подходит к виду игры, её режиму или текущему шагу, либо достигнут предел. Причину называет пояснение.
title-too_large = Слишком большой запрос
meaning-too_large = Тело запроса или запись превышает предел, который называет пояснение.
title-invalid_request = Неверный запрос
meaning-invalid_request = Поле, параметр или заголовок неизвестен, отсутствует или вне пределов. Какой именно, называет пояснение.
title-invalid_cell = Такой клетки нет
meaning-invalid_cell = Этой клетки нет на поле. Напишите букву столбца и ряд от 1 до 10.
title-wrong_alphabet = Не тот алфавит
meaning-wrong_alphabet = Буква столбца относится к другому алфавиту, где может означать другой столбец. Используйте буквы этой партии или числа.
title-invalid_letter = Такой буквы нет
meaning-invalid_letter = Попытка не является одной буквой алфавита этой партии. Похожие буквы других алфавитов тоже не принимаются.
title-illegal_fleet = Недопустимый флот
meaning-illegal_fleet = Флот нарушает правила, или поле не удаётся прочитать. Все ошибки с их клетками есть в списке violations.
title-illegal_word = Недопустимое слово
meaning-illegal_word = Правила не допускают это слово. Почему, объясняет поле reason.
title-seal_mismatch = Печать не совпадает
meaning-seal_mismatch = Лист и соль не дают печати. В журнал ничего не записано, и до конца срока можно попробовать снова.
title-claim_unfounded = Претензия необоснованна
meaning-claim_unfounded = Полученные ответы не доказывают нарушения. Играйте дальше и проверьте лист в конце. Если вы уверены, что соперник солгал, сдайтесь и проверьте.
title-idempotency_mismatch = Ключ уже использован
meaning-idempotency_mismatch = За последние сутки этот Idempotency-Key приходил с другим телом запроса. Возьмите новый ключ.
title-unsupported_log = Журнал слишком новый
meaning-unsupported_log = В журнале есть формат, версия или событие, которых эта версия программы не знает. Проверьте его более новой.
title-rate_limited = Слишком много запросов
meaning-rate_limited = Достигнут предел частоты запросов. Тот же запрос сработает через столько секунд, сколько указано в Retry-After.
title-internal = Сбой сервера
meaning-internal = На сервере произошёл сбой. Сообщите его оператору X-Request-Id ответа.
title-unavailable = Сервер недоступен
meaning-unavailable = База данных не отвечает. Действие в партии могло выполниться или нет, и его безопасно отправить снова после Retry-After.

## The audit of an export

export-line = строка { $number }
export-lacks-game = Доказательство относится к партии { $game }, журнала которой нет в этом файле.
export-summary = Партий: { $games }. Чистых: { $clean }. С нарушением или изъяном: { $found }. С непроверенным игроком или подписью: { $unverified }. Изъятий: { $redactions }. Непригодных строк: { $unusable }.
export-unchecked = Внимание: ни одна подпись не проверена, поэтому эти журналы мог написать кто угодно. Добавьте --jwks.

## Where a game stands

phrase-and = { $first } и { $second }
player-deleted = удалённый игрок
player-absent = свободное место
player-of-seat = Игрок { $number }
player-bot = бот
how-fleet-sunk = флот соперника потоплен
how-word-guessed = слово отгадано
how-hanged = виселица дорисована
how-attempts = по числу попыток
how-forfeit = соперник выбыл
how-resignation = соперник сдался
how-missed-turn = соперник пропустил ход
how-violation = соперник нарушил правила
how-cross-check = по сверке записей
result-win = Побеждает { $who }: { $how }.
result-draw = Ничья { $how }.
result-void = Партия аннулирована: оба нарушили правила, и оба проиграли.
task-join = присоединиться
task-fleet = расставить флот
task-word = загадать слово
task-shot = выстрелить
task-guess = назвать букву
task-answer = ответить
task-claim = проверить лист или принять результат
task-reveal = открыть лист
task-tracking = сдать запись выстрелов
task-decision = признать или оспорить подглядывание
aborted-by = { $who } отменяет партию.
aborted-declined = { $who } отклоняет вызов.
declined-later = Причина: не сейчас.
declined-rules = Причина: правила.
declined-time = Причина: ограничения времени.
declined-no-bots = Причина: не играет с ботами.
declined-other = Причина не указана.
aborted-forfeit = { $who } получает техническое поражение.
aborted-both-forfeit = Оба игрока не являются на партию.
aborted-timeout = Время истекает до начала игры.
aborted-by-nobody = Партия отменена.
aborted-winner = { $who } одерживает техническую победу.
aborted-both-lose = Обоим засчитано техническое поражение.
aborted-no-winner = Никто не побеждает и не проигрывает.
state-wait = игрок { $who } должен { $task }
state-waiting = Сейчас { $waits }.
state-aborted = Отменена до начала игры.
state-aborted-because = Отменена до начала игры. { $how }
state-open = Ждём второго игрока.
state-challenge = Ждём ответа на вызов.
state-for-now = Предварительный результат. { $result }
state-not-final = Он ещё может измениться.
state-referee = Слово за судьёй.

## Pictures

picture-fact = { $label }: { $fact }
picture-afloat = { $who }: на плаву { $ships }
picture-sheet-of = Лист игрока { $seat }
picture-word-of = Загадывает { $who }
picture-ships = Корабли
picture-hits = Попадания
picture-sunk = Потоплено
picture-misses = Промахи
picture-last-shot = Последний выстрел
picture-faulty-cells = Названо в нарушении
picture-word = Слово
picture-last-guess = Последняя попытка
picture-pending = Ещё без ответа
picture-hint = Подсказка
picture-mask = Маска
picture-drawn = Нарисовано
picture-faulty-places = Места, названные в нарушении
picture-parts-drawn = { $drawn } из { $all }
picture-in-all = … всего { $count }

## The games and their rules

battleship-title = Морской бой
battleship-legend = Точка — мимо, крестик — попадание.
hangman-title = Виселица
board-guessers = Виселица: отгадывание
board-setters = Виселица: загадывание
board-attempts = Виселица на попытки
rule-rated = рейтинговая
rule-unrated = без рейтинга
rule-clock = часы { $time }
rule-clock-increment = часы { $time } + { $increment } с
rule-corner-touch = корабли могут касаться углами
rule-square-ships = квадратные корабли
rule-bent-ships = изогнутые корабли
rule-size = поле { $side }×{ $side }
rule-fleet = флот { $lengths }
rule-side-touch = корабли могут касаться
rule-no-extra-shot = без дополнительного выстрела
rule-attempts = на попытки
rule-hidden-ends = крайние буквы скрыты
rule-no-dictionary = без словаря
rule-alphabet = алфавит { $letters }
rule-phrases = фразы
language-ukrainian = украинский
language-russian = русский
language-english = английский

## A log's events

event-created = { $who } создаёт партию.
event-joined = { $who } присоединяется.
event-lot-drawn = Жребий вытягивает { $who }.
event-sealed = { $who } запечатывает лист.
event-started = Игра начинается, первый ход делает { $who }.
event-move = { $who } { $action }.
event-move-answered = { $who } { $action }: { $answer }.
event-fires = стреляет в { $cell }
event-guesses = называет «{ $guess }»
event-answers = отвечает на «{ $played }»
event-left = { $who } выбывает и получает техническое поражение.
event-resigned = { $who } сдаётся.
event-timed-out = { $who } не успевает { $task }.
event-deadline-extended = Сервер не работал, поэтому срок продлён.
event-time-given = { $giver } добавляет время: { $who } получает { $time }.
event-inspected = { $who } проверяет лист соперника.
event-accepted = { $who } принимает результат.
event-tracking-filed = { $who } сдаёт запись выстрелов.
event-opened = Открыт лист игрока { $who }.
event-peeking-claimed = Игрока { $who } обвиняют в подглядывании.
event-peeking-admitted = { $who } признаёт подглядывание.
event-peeking-denied = { $who } отрицает подглядывание.
event-peeking-upheld = Заявление о подглядывании игрока { $who } удовлетворено.
event-peeking-dismissed = Заявление о подглядывании игрока { $who } не удовлетворено.
event-violation-found = Обнаружено нарушение игрока { $who }: { $violation }.
event-violation-withdrawn = Нарушение игрока { $who } больше не учитывается: { $violation }.
event-finished = Партия окончена. { $result }
guess-right = верно
guess-wrong = неверно
guess-absent = нет в слове
guess-only-shown = на скрытых местах нет. Начальная маска её показывает, поэтому это не промах
guess-at = позиции { $places }
guess-at-and-shown = позиции { $places }. Начальная маска тоже её показывает

## Every page

site-language = Русский
site-languages = Язык
site-skip = Перейти к содержимому
site-nav = Сайт
site-leaderboards = Таблицы лидеров
site-check = Разрешить спор
list-next = Следующая страница
list-previous = Предыдущая страница
games-recent = Последние партии
games-none = Партий ещё нет.
games-older = Более ранние партии
column-player = Игрок
column-rating = Рейтинг
column-games = Партии
column-wins = Победы
column-draws = Ничьи
column-losses = Поражения
column-points = Очки
column-violations = Нарушения
column-among-tied = Личные встречи
column-buchholz = Бухгольц
column-sonneborn-berger = Зоннеборн — Бергер
column-board = Таблица
column-rank = Место

## The front page, and the pages of errors

front-heading = { $kinds } с судьёй
front-introduction = Играйте через API: из бота, чата или со своей страницы. Каждый ход попадает в журнал, который может воспроизвести кто угодно, поэтому спор заканчивается доказательством.
front-api = Пользуйтесь API
front-api-about = Зарегистрируйтесь и сыграйте целую партию со страницы документации или сгенерируйте клиент из <a href="/openapi.json">документа OpenAPI</a>.
front-check = Играли на настоящей бумаге? Введите листы и ходы — и узнайте, каждый ли ответ был правдивым.
errors-title = Коды ошибок
errors-introduction = Каждая ошибка API — это <code>application/problem+json</code> с одним из этих кодов. Следующие версии могут добавить новые.
errors-detail = Причину в вашем запросе называет поле <code>detail</code> ответа.
errors-front = Главная страница
errors-all = Все коды ошибок
errors-api = Документация API

## A game's page

game-title = { $kind }: { $first } и { $second }
game-and = и
game-group = группа
game-tournament = турнир
game-live = Идёт сейчас
game-until = До
game-clocks = Остаток времени: { $who0 } { $left0 }, { $who1 } { $left1 }
game-at-event = Партия на событии { $seq }
game-steps = Просмотр партии по шагам
game-first = Начало
game-back = ← Назад
game-next = Далее →
game-last = Конец
game-step = { $seq } из { $last }.
game-rings = Одним кругом отмечен последний ход, двойным — нарушение.
game-remarks = Подсказки, заявления и примечания
game-sheets = Открытые листы, как они написаны
game-events = Все события
game-save = Сохранить журнал
game-audit = Проверка в формате JSON
remark-hint = Подсказка игрока { $who }
remark-note = Примечание к претензии игрока { $who }
remark-peeking = Заявление о подглядывании против игрока { $who }
remark-peeking-note = Примечание игрока { $who } к этому заявлению
remark-reason = Объяснение модератора по заявлению против игрока { $who }

## A verdict on a page

verdict-audit = Проверка
verdict-findings = Нарушения
verdict-ruling = Решение
verdict-rule = Правило { $rule }
verdict-note = Примечание
verdict-unverified = не проверено, потому что { $cause }
verdict-violated = правила нарушены
verdict-clean = ничего не найдено
verdict-charge = { $who }: { $violation }
verdict-ringed = обведено на листе
verdict-event = событие { $seq }
rules-title = Пять правил
rules-1 = Проигравший может проверить лист победителя.
rules-2 = Если победитель нарушил правило, победа переходит к проигравшему.
rules-3 = Тогда первый победитель может проверить лист в ответ.
rules-4 = Если правила нарушили оба, побеждает тот единственный, чья запись выстрелов верна. Иначе проиграли оба.
rules-5 = Нарушение, доказанное во время игры, сразу её заканчивает.
warning-faults = Изъяны журнала
warning-faults-about = Журнал изменён, или сервер поступил неверно. Изъян ничего не доказывает ни против одного из игроков.
warning-unchecked = Внимание: подпись этого журнала не проверена.
warning-unchecked-about = У него нет квитанции, или она подписана ключом, которого этот сервер не знает. Написать или изменить его мог кто угодно, поэтому он ничего не доказывает против игрока. Экспортируйте его ещё раз и проверьте на сервере, где сыграна партия.

## The page that checks a dispute

check-introduction = Судья воспроизводит партию и сверяет каждый ответ с листами. Ничто из отправленного не сохраняется.
check-refused = Это пока нельзя рассудить.
check-untrusted = Этому журналу нельзя доверять.
check-ring = Двойным кругом отмечено то, что названо в нарушении.
check-again = Проверить ещё раз
check-slip = Это не опечатка?
check-slip-advice = Если опечатка, исправьте её ниже и проверьте ещё раз. Если на бумаге действительно так, это засчитывается против этого игрока.
check-no-slip = Не опечатка: показать решение
check-on-line = { $label }, строка { $line }
check-json = Журнал или запись в формате JSON
check-paste = Вставьте текст
check-file = Или выберите файл до 1 МиБ
check-json-button = Проверить журнал или запись
check-game = { $game } на бумаге
check-game-button = Проверить игру «{ $game }»
form-rules = Правила
form-battleship = Поле записывают строками, где <code>#</code> означает палубу, а <code>.</code> — воду. Если корабли могут касаться сторонами, обозначьте каждый своей буквой вместо <code>#</code>. Поле, которого у вас нет, пропустите. Пишите по одному ходу в строке: кто стрелял, клетку и ответ, например <code>0 А1 мимо</code> или <code>1 В6 ранил</code>. Пропущенный ход — <code>1 пропуск</code>.
form-field = Поле игрока { $number }
form-shots = Выстрелы
form-tracking = Записи выстрелов, если их вели
form-tracking-about = Собственная запись услышанных ответов у каждого игрока. Эти записи решают партию, если правила нарушили оба. Перечислите клетки так: <code>А1, Б2, В3-В6</code>. Потопленный корабль относится к попаданиям.
form-hits = Попадания по записи игрока { $number }
form-misses = Промахи по записи игрока { $number }
form-columns = Столбцы
form-columns-as-written = Как написано
form-columns-cyrillic = От А до К
form-columns-latin = От A до J
form-corner-touch = Корабли могут касаться углами
form-square-ships = Квадратные корабли
form-bent-ships = Изогнутые корабли
form-side-touch = Корабли могут касаться сторонами
form-no-extra-shot = Ход переходит и после попадания
form-preset = Игра
form-preset-traditional = Традиционная, десять кораблей
form-preset-classic = Классическая, 5-4-3-3-2
form-size = Поле
form-fleet = Другой флот
form-fleet-example = например, 4-3-3-2
form-state-rules = Выберите в разделе «Правила» игру, поле и флот, которыми играли.
form-hangman = Игрок 0 загадал слово, а игрок 1 отгадывал. Пишите по попытке в строке: букву с названными местами, например <code>и 2 6</code>; одну букву, если это промах; или слово с <code>да</code> или <code>нет</code>.
form-word = Слово
form-mask = Начальная маска
form-optional = { $label }, если она у вас есть
form-guesses = Попытки
form-language = Язык
form-parts = Частей в рисунке
form-hide-ends = Крайние буквы не были открыты
form-any-word = Разрешалось любое слово
form-phrases = Разрешались фразы
form-alphabet = Буквы, если они другие, чем в языке

## Leaderboards and profiles

leaderboard-title = { $board } — таблица лидеров
leaderboard-heading = Таблица лидеров — { $board }
leaderboard-boards = Таблицы
leaderboard-players = Игроки
leaderboard-table = Таблица лидеров
leaderboard-empty = Здесь ещё никого нет. Достаточно одной рейтинговой партии.
leaderboard-order = Упорядочено по рейтингу минус удвоенное отклонение (±). Рейтинг со знаком «?» предварительный.
leaderboard-activity = Активность
leaderboard-active = Активные за последние 30 дней
leaderboard-all-time = За всё время
leaderboard-none-active = За это время здесь никто не сыграл рейтинговой партии.
leaderboard-name = Имя игрока
leaderboard-find = Найти
leaderboard-matches = Лучшие игроки, чьи имена содержат этот текст. Номер ведёт к месту в таблице.
leaderboard-no-match = В этой таблице нет никого с таким именем.
club-about = Эти рейтинги учитывают только завершённые партии группы, рейтинговые или нет. В сезоне все начинают заново.
club-since = С (UTC)
club-until = До, не включая (UTC)
club-season = Показать сезон
club-empty = Здесь ещё никого нет. Достаточно одной завершённой партии в группе.
club-csv = Рейтинги в формате CSV
players-all = Все
players-humans = Люди
players-bots = Боты
profile-fair-play = Честная игра
profile-proven = Доказанные нарушения
profile-timeouts = Просрочки
profile-aborts = Отмены
profile-figures = Каждое число — это количество партий. Просрочка — это пропущенный ход, а отмена — партия, покинутая до начала. Ни то, ни другое не является обманом.
profile-ratings = Рейтинги
profile-unrated = Рейтинговых партий ещё нет.
profile-history = Рейтинг от { $first } до { $last }
profile-forfeit-wins = Технические победы
profile-forfeit-losses = Технические поражения
profile-forfeits = Технический результат получает назначенная партия, которую не сыграли. Турнирные таблицы прибавляют его к партиям, победам и поражениям выше.

## Groups and tournaments

group-owner = Группу ведёт
group-points = Победа даёт 2 очка, ничья — 1. При равенстве очков игроки делят место.
group-csv = Турнирная таблица в формате CSV
group-tournaments = Турниры
group-no-tournaments = Турниров ещё нет.
group-older = Более ранние турниры
standings-title = Турнирная таблица
standings-empty = Участников ещё нет.
tournament-round = тур { $round } из { $rounds }
tournament-in = в группе
tournament-cross-table = Шахматка
tournament-pages = Страницы шахматки
tournament-rounds = Туры
tournament-round-title = Тур { $round }
tournament-final = Финал
tournament-bracket = Сетка
tournament-bye = Без соперника, засчитана победа:
tournament-withdrawn = Сняты с турнира
withdrawn-by-entrant = по собственному желанию
withdrawn-by-owner = решением владельца группы
withdrawn-by-forfeits = из-за неявок подряд
withdrawn-by-departure = из-за выхода из группы
format-round-robin = круговая система
format-swiss = швейцарская система
format-knockout = на выбывание, встреч в матче: { $legs }
order-round-robin = При равенстве очков решают личные встречи, затем коэффициент Зоннеборна — Бергера: каждый результат, умноженный на очки соперника. Кто и тогда равен, делит место.
order-swiss = При равенстве очков решает коэффициент Бухгольца, то есть сумма очков соперников, затем коэффициент Зоннеборна — Бергера, где они умножены на результат. Кто и тогда равен, делит место.
order-knockout = Дошедшие до одного тура делят место. При равном счёте в матче играют ещё до трёх встреч, а затем дальше проходит выше посеянный.
tournament-legend = Каждое число ведёт к своей партии и её проверке: 2 — победа, 1 — ничья, 0 — поражение игрока этой строки. «!» обозначает его нарушение, а «…» — незаконченную партию.
meeting-running = Тур { $round }: партия идёт
meeting-played = Тур { $round }: { $score }
meeting-violated = Тур { $round }: { $score }, с нарушением

## Signing in to an app

oauth-title = Вход для приложения
oauth-app = Доступ к вашей учётной записи просит приложение по этому адресу:
oauth-scopes = Оно сможет:
oauth-scope-read = видеть вашу учётную запись и ваши партии, кроме неоткрытых листов
oauth-scope-play = играть от вашего имени и видеть ваши листы
oauth-scope-manage = управлять вашими игроками, группами, турнирами, блокировками, вебхуками и отображаемым именем
oauth-private = Приложение никогда не увидит вашего пароля. Этот сервер не проверяет, кто стоит за приложением.
oauth-username = Имя пользователя
oauth-password = Пароль
oauth-sign-in = Войти
oauth-register = Зарегистрироваться
oauth-new = Вы здесь впервые? Придумайте имя пользователя от 3 до 32 символов без пробелов и пароль не короче 8 символов и зарегистрируйтесь.
oauth-signed-in = Вы вошли как { $who }.
oauth-allow = Разрешить
oauth-deny = Отказать
oauth-faulty = Запрос приложения неверен
oauth-return = Вернуться к { $app }
