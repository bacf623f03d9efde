#include "core/derive/kernel_classes.h"
#include "core/derive/structure/structure.h"
#include "core/model/dtype_names.h"
#include "core/query/condition.h"
#include "core/query/counter.h"
#include "core/query/kernel_tests.h"

namespace npulens {
namespace {

/// As keyValue(), which for each kernel would look for what was derived from the profile.
class KeyValues {
public:
    KeyValues(const Dataset& data, GroupKey key) : m_data(data), m_key(key) {}

    KeyValue operator()(KernelRef ref) {
        if (m_key < GroupKey::Phase || m_key == GroupKey::Range || m_key == GroupKey::Stream)
            return keyValue(m_data, m_key, ref);
        if (std::exchange(m_rank, ref.rank) != ref.rank) {
            m_known.clear();
            if (m_key == GroupKey::Class)
                m_classes = classesOf(m_data.profile(), ref.rank);
            else if (m_key != GroupKey::Stage)
                m_places = structureOf(m_data.profile(), ref.rank).places;
        }
        const std::uint32_t row = m_data.rank(ref).wholeRow(ref.row);
        if (m_key == GroupKey::Layer)
            return m_places[row].layer;
        if (m_key == GroupKey::Module)
            return static_cast<KeyValue>(m_places[row].module);
        const std::size_t kind = m_key == GroupKey::Class   ? static_cast<std::size_t>(m_classes[row])
                                 : m_key == GroupKey::Phase ? static_cast<std::size_t>(m_places[row].phase)
                                                            : 0;
        m_known.resize(std::max(m_known.size(), kind + 1));
        if (!m_known[kind])
            m_known[kind] = keyValue(m_data, m_key, ref);
        return *m_known[kind];
    }

private:
    const Dataset& m_data;
    GroupKey m_key;
    std::int64_t m_rank = noId;
    std::span<const KernelPlace> m_places;
    std::span<const KernelClass> m_classes;
    std::vector<std::optional<KeyValue>> m_known; ///< By phase or class. A rank has one stage.
};

template <typename Number>
bool comparesAs(Condition::Operator op, Number own, Number wanted) {
    using enum Condition::Operator;
    return own < wanted   ? op == Below || op == AtMost || op == NotEqual
           : own > wanted ? op == Above || op == AtLeast || op == NotEqual
                          : op == Equal || op == AtMost || op == AtLeast;
}

/// A kernel that has no value meets only "name=".
void keepByCounter(const Dataset& data, const Condition& condition, std::vector<KernelRef>& kernels) {
    using enum Condition::Operator;
    const std::uint32_t rank = kernels.front().rank;
    const bool isOfOneRank = std::ranges::all_of(kernels, [rank](KernelRef ref) { return ref.rank == rank; });
    const CounterReader counter(data.profile(), condition.counter, isOfOneRank ? std::optional(rank) : std::nullopt);
    const RecordedValue amount = condition.amount();
    const auto* wholeAmount = std::get_if<std::int64_t>(&amount);
    const std::optional<double> realAmount = numberIn(amount);
    const Condition::Operator op = condition.op;
    const auto textMeets = [&](const QString& text) {
        return op == Contains
                   ? text.contains(condition.value, Qt::CaseInsensitive)
                   : op <= NotEqual && (text.compare(condition.value, Qt::CaseInsensitive) == 0) == (op == Equal);
    };
    KnownAnswers answers(counter.isText() ? data.profile().strings->size() : 0);
    keepWhere(kernels, [&](KernelRef ref) {
        const RecordedValue value = counter.at(ref);
        if (const auto* text = std::get_if<StringId>(&value))
            return answers.of(*text, [&](StringId id) { return textMeets(data.text(id)); });
        const std::optional<double> real = numberIn(value);
        if (!real)
            return op == Equal && condition.value.isEmpty();
        if (!realAmount || op == Contains)
            return textMeets(QString::number(*real, 'g', 17));
        // A double cannot tell the nanoseconds of an epoch time apart.
        const auto* whole = std::get_if<std::int64_t>(&value);
        return whole != nullptr && wholeAmount != nullptr ? comparesAs(op, *whole, *wholeAmount)
                                                          : comparesAs(op, *real, *realAmount);
    });
}

void keepByNumber(const Dataset& data, const Condition& condition, std::vector<KernelRef>& kernels) {
    using enum Condition::Operator;
    const std::int64_t wanted = condition.value.isEmpty() ? noId : condition.value.toLongLong();
    keepWhere(kernels, [&, valueOf = KeyValues(data, condition.key)](KernelRef ref) mutable {
        const auto own = static_cast<std::int64_t>(valueOf(ref));
        if (condition.op == Contains)
            return (own == noId ? QString() : QString::number(own)).contains(condition.value);
        return (own != noId || condition.op <= NotEqual) && comparesAs(condition.op, own, wanted);
    });
}

/// Tests the inputs or the outputs of kernels.
class TensorTest {
public:
    TensorTest(const Dataset& data, const Condition& condition, const QString& wanted, bool takesAnyTensor)
        : m_strings(*data.profile().strings), m_isDtype(condition.key == GroupKey::Dtype),
          m_takesPart(condition.op == Condition::Operator::Contains), m_takesAnyTensor(takesAnyTensor),
          m_typed(wanted.toStdString()), m_wanted(plainForm(wanted).toStdString()), m_part(wanted),
          m_answers(m_strings.size()) {}

    bool operator()(KeyValue side) {
        return m_answers.of(static_cast<StringId>(side & 0xFFFF'FFFF), [this](StringId id) {
            const std::string_view text = m_strings.view(id);
            return text == m_typed || (m_takesPart && m_part.isIn(text)) ||
                   (m_isDtype ? fits(plainForm(m_strings.text(id)).toStdString()) : fits(text));
        });
    }

private:
    /// Dtypes by their canonical names, and shapes without the brackets in which they are shown.
    QString plainForm(const QString& tensors) const {
        if (!m_isDtype)
            return tensors.toUpper().remove('[').remove(']').remove(' ');
        QStringList names = tensors.split(';');
        for (QString& name : names)
            if (const QString canonical = canonicalDtype(name); !canonical.isEmpty())
                name = canonical;
        return names.join(';');
    }

    bool fits(std::string_view tensors) const {
        for (std::size_t end = 0; m_takesAnyTensor && (end = tensors.find(';')) != std::string_view::npos;
             tensors.remove_prefix(end + 1))
            if (tensors.substr(0, end) == m_wanted)
                return true;
        return tensors == m_wanted;
    }

    const StringPool& m_strings;
    bool m_isDtype;
    bool m_takesPart;
    bool m_takesAnyTensor;
    std::string m_typed;
    std::string m_wanted;
    TextPart m_part;
    KnownAnswers m_answers;
};

/// The value is INPUTS->OUTPUTS, all the inputs, or any one tensor.
void keepByTensors(const Dataset& data, const Condition& condition, std::vector<KernelRef>& kernels) {
    const QString& value = condition.value;
    const bool hasBothSides = value.isEmpty() || value.contains("->");
    const bool isOfOne = !hasBothSides && !value.contains(';');
    const bool takesEitherSide = isOfOne || (!hasBothSides && condition.op == Condition::Operator::Contains);
    TensorTest inputs(data, condition, value.section("->", 0, 0), isOfOne);
    TensorTest outputs(data, condition, value.section("->", 1), false);
    keepWhere(kernels, [&](KernelRef ref) {
        const KeyValue sides = keyValue(data, condition.key, ref);
        const bool fits = hasBothSides ? inputs(sides >> 32) && outputs(sides)
                                       : inputs(sides >> 32) || (takesEitherSide && inputs(sides));
        return fits != (condition.op == Condition::Operator::NotEqual);
    });
}

void keepByText(const Dataset& data, const Condition& condition, std::vector<KernelRef>& kernels) {
    const bool takesPart = condition.op == Condition::Operator::Contains;
    const bool isOfStacks = condition.key == GroupKey::Stack;
    const TextPart part(condition.value);
    const std::string wanted = condition.value.toStdString();
    // A frame also goes by the way it is shown, with or without its function.
    const auto fitsAsShown = [&](StringId frame) {
        const QString brief = data.frame(frame).brief();
        return takesPart ? part.isIn(brief) : brief == condition.value || brief.startsWith(condition.value + ' ');
    };
    const auto fits = [&](KeyValue value) {
        if (isOfStacks) {
            const QString frames = data.frames(static_cast<StackId>(value)).join(" < ");
            return takesPart ? part.isIn(frames) ||
                                   std::ranges::any_of(data.profile().stacks->frames(static_cast<StackId>(value)),
                                                       fitsAsShown)
                             : frames == condition.value;
        }
        const std::string_view text = data.profile().strings->view(static_cast<StringId>(value));
        return (takesPart ? part.isIn(text) : text == wanted) ||
               (condition.key == GroupKey::Line && !text.empty() && fitsAsShown(static_cast<StringId>(value)));
    };
    KnownAnswers answers(isOfStacks ? data.profile().stacks->size() : data.profile().strings->size());
    keepWhere(kernels, [&, valueOf = KeyValues(data, condition.key)](KernelRef ref) mutable {
        return answers.of(valueOf(ref), fits) != (condition.op == Condition::Operator::NotEqual);
    });
}

} // namespace

void keepMatching(const Dataset& data, const Condition& condition, std::vector<KernelRef>& kernels) {
    if (kernels.empty())
        return;
    if (!condition.counter.isEmpty()) {
        keepByCounter(data, condition, kernels);
        return;
    }
    // What the key is derived from is then made on all cores, and not by one while the others wait.
    keyValue(data, condition.key, kernels.front());
    (isNumberKey(condition.key)   ? keepByNumber
     : isTensorKey(condition.key) ? keepByTensors
                                  : keepByText)(data, condition, kernels);
}

bool recordsKey(const Dataset& data, GroupKey key, KernelRefs kernels) {
    const KeyValue none = isNumberKey(key) ? static_cast<KeyValue>(noId) : 0;
    KeyValues valueOf(data, key);
    return std::ranges::any_of(kernels, [&](KernelRef ref) { return valueOf(ref) != none; });
}

} // namespace npulens
