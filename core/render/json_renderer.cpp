#include "core/render/json_renderer.h"

#include <QLocale>
#include <cmath>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

namespace npulens {
namespace {

class JsonRenderer {
public:
    JsonRenderer(Language language, const Sink& sink) : m_language(language), m_sink(sink) {}

    void document(const Value::Record& record) {
        write(record);
        m_buffer.Put('\n');
        flush();
    }

private:
    void flush() {
        m_sink(QByteArray(m_buffer.GetString(), static_cast<qsizetype>(m_buffer.GetSize())));
        m_buffer.Clear();
    }

    void raw(const QByteArray& text, rapidjson::Type type) { m_writer.RawValue(text.constData(), text.size(), type); }

    template <typename Items, typename WriteItem>
    void list(const Items& items, const WriteItem& writeItem) {
        // Scripts may compare bytes, and releases have always closed an empty list on a line of its own.
        if (items.empty()) {
            raw("[\n" + QByteArray(qsizetype{4} * m_depth, ' ') + ']', rapidjson::kArrayType);
            return;
        }
        constexpr std::size_t bytesAtOnce = 1 << 16;
        m_writer.StartArray();
        ++m_depth;
        for (const auto& item : items) {
            writeItem(item);
            if (m_buffer.GetSize() > bytesAtOnce)
                flush();
        }
        --m_depth;
        m_writer.EndArray();
    }

    template <typename Members, typename WriteValue>
    void object(const Members& members, const WriteValue& writeValue) {
        m_writer.StartObject();
        ++m_depth;
        for (const auto& [key, value] : members) {
            write(key);
            writeValue(value);
        }
        --m_depth;
        m_writer.EndObject();
    }

    void write(std::monostate /*missing*/) { m_writer.Null(); }
    void write(bool flag) { m_writer.Bool(flag); }
    void write(std::int64_t number) { m_writer.Int64(number); }
    void write(const Text& text) { write(text.in(m_language)); }

    void write(double number) {
        constexpr double largestExact = 1LL << 53;
        if (!std::isfinite(number))
            m_writer.Null();
        else if (std::trunc(number) == number && std::abs(number) <= largestExact)
            write(static_cast<std::int64_t>(number));
        else
            raw(QByteArray::number(number, 'g', QLocale::FloatingPointShortest), rapidjson::kNumberType);
    }

    void write(const QString& text) { write(text.toUtf8()); }
    void write(const QByteArray& bytes) {
        m_writer.String(bytes.constData(), static_cast<rapidjson::SizeType>(bytes.size()));
    }

    void write(const QStringList& texts) {
        list(texts, [this](const QString& text) { write(text); });
    }
    void write(const Cell& cell) {
        std::visit([this](const auto& content) { this->write(content); }, cell);
    }
    void write(const Value& value) {
        std::visit([this](const auto& content) { this->write(content); }, value.content());
    }
    void write(const Value::List& values) {
        list(values, [this](const Value& value) { write(value); });
    }
    void write(const Value::Record& record) {
        object(record, [this](const Value& value) { write(value); });
    }

    template <typename T>
    void write(const std::shared_ptr<const T>& shared) {
        write(*shared);
    }

    void write(const Table& table) {
        std::map<QByteArray, std::size_t> columns;
        for (const std::size_t index : table.columnsFor(Column::Audience::Programs))
            columns[table.columns[index].key.toUtf8()] = index;
        list(table.rows, [&](const Row& row) {
            object(columns, [&](std::size_t index) {
                if (table.columns[index].kind == Column::Kind::Flag)
                    write(std::get<QString>(row[index]) == "true");
                else if (const auto* ids = std::get_if<QStringList>(&row[index]);
                         ids != nullptr && table.columns[index].kind == Column::Kind::Id)
                    list(*ids, [this](const QString& id) { write(std::int64_t{id.toLongLong()}); });
                else
                    write(row[index]);
            });
        });
    }

    Language m_language;
    const Sink& m_sink;
    rapidjson::StringBuffer m_buffer;
    rapidjson::PrettyWriter<rapidjson::StringBuffer> m_writer{m_buffer};
    int m_depth = 0;
};

} // namespace

void renderJson(const Result& result, Language language, const Sink& sink) {
    Value::Record record = result.json ? result.json() : Value::Record{{"tables", result.tables()}};
    Value::List diagnostics;
    for (const Diagnostic& diagnostic : result.diagnostics)
        diagnostics.emplace_back(
            Value::Record{{"code", diagnostic.code}, {"file", diagnostic.file}, {"message", diagnostic.message()}});
    record["diagnostics"] = diagnostics;
    record["partial"] = isPartial(result.diagnostics);
    JsonRenderer(language, sink).document(record);
}

} // namespace npulens
