#include "core/io/pickle.h"

#include "core/base/diagnostic.h"

#include <QtEndian>

#include <algorithm>
#include <cstring>
#include <limits>
#include <vector>

namespace npulens {
namespace {

enum class Opcode : std::uint8_t {
    Mark = '(',
    EmptyTuple = ')',
    Stop = '.',
    Bytes4 = 'B',
    Bytes1 = 'C',
    Real = 'G',
    Signed4 = 'J',
    Unsigned1 = 'K',
    Unsigned2 = 'M',
    None = 'N',
    PersistentText = 'P',
    Persistent = 'Q',
    Reduce = 'R',
    OldText4 = 'T',
    OldText1 = 'U',
    Text4 = 'X',
    EmptyList = ']',
    Append = 'a',
    Build = 'b',
    Global = 'c',
    Appends = 'e',
    Get1 = 'h',
    Instance = 'i',
    Get4 = 'j',
    Object = 'o',
    Put1 = 'q',
    Put4 = 'r',
    SetItem = 's',
    Tuple = 't',
    SetItems = 'u',
    EmptyDict = '}',
    Protocol = 0x80,
    NewObject,
    Extension1,
    Extension2,
    Extension4,
    Tuple1,
    Tuple2,
    Tuple3,
    True,
    False,
    Long1,
    Long4,
    Text1,
    Text8,
    Bytes8,
    EmptySet,
    AddItems,
    FrozenSet,
    NewObjectWithKeywords,
    StackGlobal,
    Memoize,
    Frame,
    ByteArray8,
};

} // namespace

/// A list or dict can grow until something refers to it. Then it is finished, and shares the place of an equal one.
/// Python changes one after that only to close a cycle.
class PickleParser {
public:
    PickleParser(QIODevice& file, QString path, Progress& progress, std::pmr::memory_resource& memory)
        : m_file(file), m_path(std::move(path)), m_progress(progress), m_memory(memory), m_fileSize(file.size()),
          m_recent(std::bit_ceil(static_cast<std::size_t>(std::clamp<qint64>(m_fileSize / 16, 256, 1 << 17)))) {}

    PickleValue parse() {
        if (m_fileSize > mostGigabytes << 30)
            exceed(Text::tr("The pickle is larger than %1 GB.").arg(mostGigabytes));
        if (!Pickle::beginsLikeOne(m_file.peek(2)))
            fail("bad-pickle", Text::tr("This is not a pickle of protocol 2 to 5."), copyAgain());
        while (step()) {
        }
        if (m_stack.size() != 1 || !m_marks.empty())
            failAsDamaged();
        return finished(m_stack.back());
    }

    qint64 offset() const { return m_bufferStart + static_cast<qint64>(m_next); }

private:
    using Kind = PickleValue::Kind;
    using Tag = PickleValue::Tag;
    using Node = PickleValue::Node;
    using Values = std::span<const PickleValue>;

    static constexpr qint64 mostGigabytes = 8;
    static constexpr std::size_t mostTextMegabytes = 16;
    static constexpr std::size_t deepest = 100;
    static constexpr std::size_t mostItems = 200'000'000;
    static constexpr std::size_t notMemoized = std::numeric_limits<std::size_t>::max();

    struct Unfinished {
        Kind kind = Kind::List;
        std::vector<PickleValue> items; ///< Of a dict, keys and values in turn.
        std::size_t memo = notMemoized;
        std::size_t place = 0; ///< On the stack.
    };
    struct Recent {
        std::uint64_t hash = 0;
        PickleValue value;
    };

    static Text copyAgain() { return Text::tr("Copy it from the server again, or write it again."); }

    [[noreturn]] void fail(const char* code, const Text& cause, const Text& nextStep) const {
        throw Error(Diagnostic{code, Diagnostic::Level::Loss, m_path, cause, nextStep, 0, offset()});
    }
    [[noreturn]] void failAsDamaged() const { fail("bad-pickle", Text::tr("The pickle is damaged."), copyAgain()); }
    [[noreturn]] void exceed(const Text& cause) const {
        fail("limit-exceeded", cause, Text::tr("Check that this is the file you meant."));
    }
    [[noreturn]] void exceedDepth() const {
        exceed(Text::tr("The pickle is nested more than %1 deep.").arg(std::int64_t{deepest}));
    }

    void refill(std::size_t needed) {
        constexpr std::size_t blockBytes = 256 << 10;
        const std::size_t held = m_nodeBytes + m_unfinished.size() * sizeof(Unfinished) +
                                 (m_memo.size() + m_stack.size() + m_unfinishedItems) * sizeof(PickleValue);
        if (held > (64U << 20) + 8 * static_cast<std::size_t>(m_fileSize))
            exceed(Text::tr("The pickle's values would take more than 8 times its size in memory."));
        m_bufferStart = offset();
        m_buffer.remove(0, static_cast<qsizetype>(std::exchange(m_next, 0)));
        const QByteArray more = m_file.read(std::min<qint64>(m_fileSize, std::max(needed, blockBytes)));
        m_buffer += more;
        m_progress.advance(more.size());
        if (static_cast<std::size_t>(m_buffer.size()) < needed)
            fail("bad-pickle",
                 Text::tr("The pickle is truncated, perhaps because its process was killed while writing it."),
                 copyAgain());
    }

    /// Valid until the next call.
    const char* take(std::size_t count) {
        if (static_cast<std::size_t>(m_buffer.size()) - m_next < count)
            refill(count);
        return m_buffer.constData() + std::exchange(m_next, m_next + count);
    }
    template <typename Number>
    Number number() {
        return qFromLittleEndian<Number>(take(sizeof(Number)));
    }
    std::string_view bytes(std::uint64_t count) {
        if (count > mostTextMegabytes << 20)
            exceed(Text::tr("A string or number in the pickle is larger than %1 MB.")
                       .arg(std::int64_t{mostTextMegabytes}));
        return {take(count), static_cast<std::size_t>(count)};
    }

    static PickleValue tagged(Tag tag, std::uint64_t content) {
        PickleValue value;
        value.m_bits = content << PickleValue::tagBits | static_cast<std::uint64_t>(tag);
        return value;
    }
    static std::size_t numberOfUnfinished(PickleValue value) { return value.m_bits >> PickleValue::tagBits; }

    /// `inner` are the values that the content holds. What is rarely met is forgotten, which costs only its sharing.
    PickleValue shared(Kind kind, std::string_view content, Values inner = {}) {
        std::uint64_t hash = inner.empty() ? std::hash<std::string_view>()(content) : 0;
        for (const PickleValue value : inner)
            hash = std::rotl((hash ^ value.m_bits) * 0x9E37'79B9'7F4A'7C15, 29);
        Recent& recent = m_recent[hash & (m_recent.size() - 1)];
        if (recent.hash == hash && recent.value.kind() == kind &&
            std::string_view(reinterpret_cast<const char*>(recent.value.node() + 1), recent.value.node()->bytes) ==
                content)
            return recent.value;

        const std::uint64_t mostExpanded = 16'000'000 + 2000 * static_cast<std::uint64_t>(m_fileSize);
        Node node{1, static_cast<std::uint32_t>(content.size()), 0, kind};
        for (const PickleValue value : inner) {
            node.expanded += value.tag() == Tag::Node ? value.node()->expanded : 1;
            node.depth = std::max(node.depth, value.tag() == Tag::Node ? value.node()->depth : std::uint16_t{0});
            if (node.expanded > mostExpanded)
                exceed(Text::tr("With its references expanded, the pickle has more than 2,000 values per byte."));
        }
        if ((kind == Kind::List || kind == Kind::Dict) && ++node.depth > deepest)
            exceedDepth();
        m_nodeBytes += sizeof(Node) + content.size();
        Node* stored = new (m_memory.allocate(sizeof(Node) + content.size(), alignof(Node))) Node(node);
        std::ranges::copy(content, reinterpret_cast<char*>(stored + 1));
        recent.hash = hash;
        recent.value.m_bits = reinterpret_cast<std::uintptr_t>(stored);
        return recent.value;
    }

    PickleValue container(Kind kind, Values values) {
        if (values.size() > mostItems)
            exceed(Text::tr("A list in the pickle has more than 200,000,000 items."));
        return shared(kind, {reinterpret_cast<const char*>(values.data()), values.size_bytes()}, values);
    }

    /// Dicts mostly have the keys of one just before them.
    PickleValue keysOf(Values keysAndValues) {
        const std::size_t count = keysAndValues.size() / 2;
        for (const PickleValue known : m_lastKeys) {
            const Values keys = known.items();
            std::size_t same = 0;
            while (keys.size() == count && same < count && keys[same].m_bits == keysAndValues[2 * same].m_bits)
                ++same;
            if (same == count && count > 0)
                return known;
        }
        m_scratch.resize(count);
        for (std::size_t at = 0; at < count; ++at)
            m_scratch[at] = keysAndValues[2 * at];
        std::shift_right(m_lastKeys.begin(), m_lastKeys.end(), 1);
        return m_lastKeys.front() = container(Kind::List, m_scratch);
    }

    /// Overwrites the first half of `keysAndValues`.
    PickleValue dictOf(std::span<PickleValue> keysAndValues) {
        const PickleValue keys = keysOf(keysAndValues);
        if (keysAndValues.empty())
            return container(Kind::Dict, {&keys, 1});
        const std::size_t count = keysAndValues.size() / 2;
        keysAndValues[0] = keys;
        for (std::size_t at = 1; at < count; ++at)
            keysAndValues[at + 1] = keysAndValues[2 * at + 1];
        return container(Kind::Dict, keysAndValues.first(count + 1));
    }

    PickleValue finished(PickleValue value) { return value.tag() == Tag::Unfinished ? finish(value) : value; }

    PickleValue finish(PickleValue value) {
        Unfinished& own = m_unfinished[numberOfUnfinished(value)];
        const PickleValue done = own.kind == Kind::Dict ? dictOf(own.items) : container(Kind::List, own.items);
        m_stack[own.place] = done;
        if (own.memo != notMemoized && m_memo[own.memo].m_bits == value.m_bits)
            m_memo[own.memo] = done;
        m_unfinishedItems -= own.items.size();
        own.items.clear();
        if (constexpr std::size_t worthKeeping = 1024; own.items.capacity() > worthKeeping)
            own.items.shrink_to_fit();
        m_unused.push_back(numberOfUnfinished(value));
        return done;
    }

    void begin(Kind kind) {
        if (m_unused.empty()) {
            m_unused.push_back(m_unfinished.size());
            m_unfinished.emplace_back();
        }
        Unfinished& own = m_unfinished[m_unused.back()];
        own.kind = kind;
        own.memo = notMemoized;
        own.place = m_stack.size();
        m_stack.push_back(tagged(Tag::Unfinished, m_unused.back()));
        m_unused.pop_back();
    }

    /// Where the last `count` values begin. None of them may lie before the last mark.
    std::size_t placeOfLast(std::size_t count) const {
        if (m_stack.size() < lastMark() + count)
            failAsDamaged();
        return m_stack.size() - count;
    }
    std::size_t lastMark() const { return m_marks.empty() ? 0 : m_marks.back(); }
    std::size_t popMark() {
        if (m_marks.empty())
            failAsDamaged();
        const std::size_t mark = m_marks.back();
        m_marks.pop_back();
        return mark;
    }

    Values finishedFrom(std::size_t first) {
        for (std::size_t at = first; at < m_stack.size(); ++at)
            finished(m_stack[at]);
        return Values(m_stack).subspan(first);
    }

    void makeTuple(std::size_t first) {
        const PickleValue tuple = container(Kind::List, finishedFrom(first));
        m_stack.resize(first);
        m_stack.push_back(tuple);
    }

    /// Moves the values from `first` on into the list or dict before them.
    void extend(Kind kind, std::size_t first) {
        if (first <= lastMark() || (kind == Kind::Dict && (m_stack.size() - first) % 2 != 0))
            failAsDamaged();
        const Values added = finishedFrom(first);
        const PickleValue target = m_stack[first - 1];
        if (target.kind() == kind)
            exceed(Text::tr("A list or dict in the pickle contains itself."));
        if (target.tag() != Tag::Unfinished || m_unfinished[numberOfUnfinished(target)].kind != kind)
            failAsDamaged();
        std::vector<PickleValue>& items = m_unfinished[numberOfUnfinished(target)].items;
        items.insert(items.end(), added.begin(), added.end());
        m_unfinishedItems += added.size();
        m_stack.resize(first);
    }

    void memoize(std::size_t index) {
        PickleValue value = m_stack[placeOfLast(1)];
        // Writers count up from 0 or 1.
        if (index > m_memo.size() + 1)
            failAsDamaged();
        if (value.tag() == Tag::Unfinished) {
            if (std::size_t& memo = m_unfinished[numberOfUnfinished(value)].memo; memo == notMemoized)
                memo = index;
            else
                value = finished(value);
        }
        while (m_memo.size() <= index)
            m_memo.emplace_back();
        m_memo[index] = value;
    }

    void recall(std::size_t index) {
        if (index >= m_memo.size() || m_memo[index].m_bits == 0)
            failAsDamaged();
        m_stack.push_back(finished(m_memo[index]));
    }

    void pushInteger(std::int64_t value) {
        constexpr std::int64_t fits = std::int64_t{1} << (63 - PickleValue::tagBits);
        m_stack.push_back(value >= -fits && value < fits
                              ? tagged(Tag::Integer, static_cast<std::uint64_t>(value))
                              : shared(Kind::Integer, {reinterpret_cast<const char*>(&value), sizeof(value)}));
    }
    void pushOther() { m_stack.push_back(tagged(Tag::Other, 0)); }
    void pushText(std::uint64_t count) { m_stack.push_back(shared(Kind::Text, bytes(count))); }

    /// In two's complement, the lowest byte first.
    void pushLong(std::string_view digits) {
        if (digits.size() > sizeof(std::int64_t))
            return pushOther();
        std::uint64_t bits = !digits.empty() && (digits.back() & 0x80) != 0 ? ~std::uint64_t{0} : 0;
        for (std::size_t at = digits.size(); at-- > 0;)
            bits = bits << 8 | static_cast<std::uint8_t>(digits[at]);
        pushInteger(static_cast<std::int64_t>(bits));
    }

    /// False at the end.
    bool step() {
        using enum Opcode;
        switch (const auto opcode = static_cast<Opcode>(*take(1))) {
        case Stop:
            return false;
        case Protocol:
            take(1);
            break;
        case Frame:
            take(8);
            break;
        case Mark:
            if (m_marks.size() >= deepest)
                exceedDepth();
            m_marks.push_back(m_stack.size());
            break;
        case Memoize:
            memoize(m_memo.size());
            break;
        case Put1:
        case Put4:
            memoize(opcode == Put1 ? number<quint8>() : number<quint32>());
            break;
        case Get1:
            recall(number<quint8>());
            break;
        case Get4:
            recall(number<quint32>());
            break;
        case Real:
            take(8);
            [[fallthrough]];
        case None:
            pushOther();
            break;
        case True:
        case False:
            pushInteger(opcode == True ? 1 : 0);
            break;
        case Unsigned1:
            pushInteger(number<quint8>());
            break;
        case Unsigned2:
            pushInteger(number<quint16>());
            break;
        case Signed4:
            pushInteger(number<qint32>());
            break;
        case Long1:
        case Long4:
            pushLong(bytes(opcode == Long1 ? number<quint8>() : number<quint32>()));
            break;
        case Text1:
        case Bytes1:
        case OldText1:
            pushText(number<quint8>());
            break;
        case Text4:
        case Bytes4:
        case OldText4:
            pushText(number<quint32>());
            break;
        case Text8:
        case Bytes8:
        case ByteArray8:
            pushText(number<quint64>());
            break;
        case EmptyList:
        case EmptySet:
            begin(Kind::List);
            break;
        case EmptyDict:
            begin(Kind::Dict);
            break;
        case EmptyTuple:
            makeTuple(m_stack.size());
            break;
        case Tuple1:
        case Tuple2:
        case Tuple3:
            makeTuple(placeOfLast(opcode == Tuple1 ? 1 : opcode == Tuple2 ? 2 : 3));
            break;
        case Tuple:
        case FrozenSet:
            makeTuple(popMark());
            break;
        case Append:
            extend(Kind::List, placeOfLast(1));
            break;
        case Appends:
        case AddItems:
            extend(Kind::List, popMark());
            break;
        case SetItem:
            extend(Kind::Dict, placeOfLast(2));
            break;
        case SetItems:
            extend(Kind::Dict, popMark());
            break;
        case Global:
        case StackGlobal:
        case Instance:
        case Object:
        case NewObject:
        case NewObjectWithKeywords:
        case Reduce:
        case Build:
        case Extension1:
        case Extension2:
        case Extension4:
        case Persistent:
        case PersistentText:
            fail("unsafe-pickle",
                 Text::tr("The pickle names a class or a function, so it was refused. Nothing in it was run."),
                 Text::tr(
                     "A memory snapshot holds only plain data. Write it with _dump_snapshot(), and add no objects."));
        default:
            failAsDamaged();
        }
        return true;
    }

    QIODevice& m_file;
    QString m_path;
    Progress& m_progress;
    std::pmr::memory_resource& m_memory;
    qint64 m_fileSize;

    QByteArray m_buffer;
    qint64 m_bufferStart = 0;
    std::size_t m_next = 0;

    std::vector<PickleValue> m_stack;
    std::vector<std::size_t> m_marks;
    std::vector<PickleValue> m_memo;
    std::vector<Unfinished> m_unfinished;
    std::vector<std::size_t> m_unused; ///< Places in m_unfinished.
    std::vector<PickleValue> m_scratch;
    std::array<PickleValue, 4> m_lastKeys;
    std::vector<Recent> m_recent;
    std::size_t m_nodeBytes = 0;
    std::size_t m_unfinishedItems = 0;
};

std::optional<std::int64_t> PickleValue::integer() const {
    if (tag() == Tag::Integer)
        return static_cast<std::int64_t>(m_bits) >> tagBits;
    if (kind() != Kind::Integer)
        return std::nullopt;
    std::int64_t value = 0;
    std::memcpy(&value, node() + 1, sizeof(value));
    return value;
}

std::string_view PickleValue::text() const {
    return kind() == Kind::Text ? std::string_view(reinterpret_cast<const char*>(node() + 1), node()->bytes)
                                : std::string_view();
}

Pickle::Pickle(QIODevice& file, const QString& path, Progress& progress) {
    PickleParser parser(file, path, progress, m_memory);
    m_root = parser.parse();
    m_size = parser.offset();
}

} // namespace npulens
