#pragma once

#include "core/import/digest/storage.h"

#include <QList>
#include <QMap>

#include <array>
#include <bit>
#include <set>
#include <tuple>

// Turns any value into columns and back. A struct has a column for each field, and a list has one for its lengths.
namespace npulens {

/// Lists a struct's fields, in order, by the names that they have in a digest. The macro binds every field, so a field
/// that is added to the struct but not listed here fails to compile.
#define NPULENS_STORED_FIELDS(Type, ...)                                                                               \
    template <>                                                                                                        \
    struct StoredFields<Type> {                                                                                        \
        static constexpr const char* names = #__VA_ARGS__;                                                             \
        static auto of(std::add_lvalue_reference_t<Type> whole) {                                                      \
            auto& [__VA_ARGS__] = whole;                                                                               \
            return std::tie(__VA_ARGS__);                                                                              \
        }                                                                                                              \
    }

template <typename T>
struct StoredFields;

/// For a type that is stored as another: `Form`, `formOf()` and `restored()`.
template <typename T>
struct StoredAs;

/// The last value of an enumeration, whose numbers are stored as they are.
template <typename Enum>
inline constexpr std::optional<Enum> lastStoredValue;

template <typename First, typename Second>
struct StoredFields<std::pair<First, Second>> {
    static constexpr const char* names = "first, second";
    static auto of(std::pair<First, Second>& both) { return std::tie(both.first, both.second); }
};

template <>
struct StoredAs<QString> {
    using Form = std::string;
    static Form formOf(const QString& text) { return text.toStdString(); }
    static QString restored(Form& form) { return QString::fromStdString(form); }
};

/// The arguments of a Text may be of any type, so it is stored as its finished text in each language.
template <>
struct StoredAs<Text> {
    using Form = std::pair<QString, QString>;
    static Form formOf(const Text& text) { return {text.in(Language::English), text.in(Language::Chinese)}; }
    static Text restored(Form& form) { return Text::rule({form.first, form.second}); }
};

template <typename T>
struct StoredAs<std::optional<T>> {
    using Form = std::vector<T>;
    static Form formOf(const std::optional<T>& value) { return value ? Form{*value} : Form(); }
    static std::optional<T> restored(Form& form) {
        return form.empty() ? std::nullopt : std::optional(std::move(form.front()));
    }
};

template <typename T>
struct StoredAs<std::shared_ptr<T>> {
    using Form = std::vector<std::remove_const_t<T>>;
    static Form formOf(const std::shared_ptr<T>& value) { return value ? Form(1, *value) : Form(); }
    static std::shared_ptr<T> restored(Form& form) {
        return form.empty() ? nullptr : std::make_shared<T>(std::move(form.front()));
    }
};

template <typename T>
struct StoredAs<std::set<T>> {
    using Form = std::vector<T>;
    static Form formOf(const std::set<T>& items) { return {items.begin(), items.end()}; }
    static std::set<T> restored(Form& form) { return {form.begin(), form.end()}; }
};

template <typename Key, typename Value>
struct StoredAs<QMap<Key, Value>> {
    using Form = std::vector<std::pair<Key, Value>>;
    static Form formOf(const QMap<Key, Value>& map) { return {map.keyValueBegin(), map.keyValueEnd()}; }
    static QMap<Key, Value> restored(Form& form) {
        return QMap<Key, Value>(std::map<Key, Value>(form.begin(), form.end()));
    }
};

namespace stored {

/// The same field of many rows.
template <typename T>
using Places = std::vector<T*>;

template <typename T>
void store(Storage& storage, const std::string& name, const Places<T>& places);

template <typename T, typename Whole, typename Pick>
Places<T> placesIn(Whole& items, const Pick& pick) {
    Places<T> places(items.size());
    T** next = places.data();
    for (auto& item : items)
        *next++ = &pick(item);
    return places;
}

template <typename T>
using Bits = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;

template <typename T>
void storeNumbers(Storage& storage, const std::string& name, const Places<T>& places) {
    constexpr Storage::Meaning meaning = std::is_same_v<T, StringId>  ? Storage::Meaning::Text
                                         : std::is_same_v<T, StackId> ? Storage::Meaning::Stack
                                                                      : Storage::Meaning::Number;
    std::vector<std::int64_t> numbers(places.size());
    const bool isReading = storage.isReading();
    for (std::size_t row = 0; !isReading && row < places.size(); ++row) {
        if constexpr (std::is_floating_point_v<T>)
            numbers[row] = std::bit_cast<Bits<T>>(*places[row]);
        else
            numbers[row] = static_cast<std::int64_t>(*places[row]);
    }
    storage.numbers(name, numbers, meaning);
    if constexpr (std::is_enum_v<T> && meaning == Storage::Meaning::Number) {
        constexpr auto last = static_cast<std::int64_t>(lastStoredValue<T>.value());
        storage.require(std::ranges::all_of(numbers, [](std::int64_t each) { return each >= 0 && each <= last; }),
                        name);
    }
    for (std::size_t row = 0; isReading && row < places.size(); ++row) {
        if constexpr (std::is_floating_point_v<T>)
            *places[row] = std::bit_cast<T>(static_cast<Bits<T>>(numbers[row]));
        else
            *places[row] = static_cast<T>(numbers[row]);
    }
}

template <typename T, std::size_t... Index>
void storeFields(Storage& storage, const std::string& name, const Places<T>& places, std::index_sequence<Index...>) {
    static const QByteArrayList names = QByteArray(StoredFields<T>::names).split(',');
    using Fields = decltype(StoredFields<T>::of(*places.front()));
    (store(storage, name + '.' + names[Index].trimmed().toStdString(),
           placesIn<std::remove_reference_t<std::tuple_element_t<Index, Fields>>>(
               places, [](T * whole) -> auto& { return std::get<Index>(StoredFields<T>::of(*whole)); })),
     ...);
}

/// Gives the lists their lengths, and the sum of those.
template <typename List>
std::int64_t storeLengths(Storage& storage, const std::string& name, const Places<List>& lists) {
    std::vector<std::int64_t> lengths(lists.size());
    std::ranges::transform(lists, lengths.begin(), [](const List* list) { return std::ssize(*list); });
    const std::int64_t sum = storage.lengths(name + '#', lengths);
    for (std::size_t index = 0; storage.isReading() && index < lists.size(); ++index) {
        // By itself, a QList would take room to grow.
        lists[index]->reserve(lengths[index]);
        lists[index]->resize(lengths[index]);
    }
    return sum;
}

inline void storeBytes(Storage& storage, const std::string& name, const Places<std::string>& texts) {
    const std::int64_t sum = storeLengths(storage, name, texts);
    if (sum == 0)
        return;
    QByteArray all;
    for (const std::string* text : texts)
        all.append(text->data(), std::ssize(*text));
    storage.bytes(name, all);
    storage.require(all.size() == sum, name);
    const char* next = all.constData();
    for (std::string* text : texts)
        text->assign(std::exchange(next, next + text->size()), text->size());
}

template <typename List>
void storeLists(Storage& storage, const std::string& name, const Places<List>& lists) {
    Places<typename List::value_type> items(storeLengths(storage, name, lists));
    auto* next = items.data();
    for (List* list : lists)
        for (auto& item : *list)
            *next++ = &item;
    store(storage, name + "[]", items);
}

template <typename T>
void storeInOtherForm(Storage& storage, const std::string& name, const Places<T>& places) {
    using Form = typename StoredAs<T>::Form;
    std::vector<Form> forms(places.size());
    for (std::size_t row = 0; !storage.isReading() && row < places.size(); ++row)
        forms[row] = StoredAs<T>::formOf(*places[row]);
    store(storage, name, placesIn<Form>(forms, std::identity()));
    for (std::size_t row = 0; storage.isReading() && row < places.size(); ++row)
        *places[row] = StoredAs<T>::restored(forms[row]);
}

template <typename T>
void store(Storage& storage, const std::string& name, const Places<T>& places) {
    if (places.empty() || storage.skips(name))
        return;
    if constexpr (requires { typename StoredAs<T>::Form; }) {
        storeInOtherForm(storage, name, places);
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        storeNumbers(storage, name, places);
    } else if constexpr (std::is_same_v<T, std::string>) {
        storeBytes(storage, name, places);
    } else if constexpr (requires(T list) { list.resize(0); }) {
        storeLists(storage, name, places);
    } else if constexpr (requires(T array) { array.fill({}); }) {
        for (std::size_t index = 0; index < std::tuple_size_v<T>; ++index)
            store(storage, name + '.' + std::to_string(index),
                  placesIn<typename T::value_type>(
                      places, [index](T * array) -> auto& { return (*array)[index]; }));
    } else {
        using Fields = decltype(StoredFields<T>::of(*places.front()));
        storeFields(storage, name, places, std::make_index_sequence<std::tuple_size_v<Fields>>());
    }
}

} // namespace stored

/// Writes `value` under that name, or reads it.
template <typename T>
void storeOne(Storage& storage, const std::string& name, T& value) {
    stored::store(storage, name, stored::Places<T>{&value});
}

NPULENS_STORED_FIELDS(Diagnostic, code, level, file, cause, nextStep, line, offset, count);
template <>
inline constexpr std::optional<Diagnostic::Level> lastStoredValue<Diagnostic::Level> = Diagnostic::Level::Loss;

} // namespace npulens
