#pragma once

#include "core/import/digest/column_file.h"
#include "core/model/stack_tree.h"

#include <functional>

namespace npulens {

/// Writes columns or reads them, so that one description of the model serves both ways.
class Storage {
public:
    enum class Meaning : std::uint8_t { Number, Text, Stack };

    Storage() = default;
    virtual ~Storage() = default;
    Q_DISABLE_COPY_MOVE(Storage)

    virtual bool isReading() const = 0;
    virtual bool skips(const std::string& /*name*/) const { return false; }
    virtual void numbers(const std::string& name, std::span<std::int64_t> values, Meaning meaning) = 0;
    /// The lengths of some lists. Gives their sum.
    virtual std::int64_t lengths(const std::string& name, std::span<std::int64_t> values) = 0;
    virtual void bytes(const std::string& name, QByteArray& content) = 0;
    /// Throws Error.
    virtual void require(bool isSound, const std::string& name) const = 0;
};

/// Numbers texts and stacks in the order of their first use, so a digest does not depend on threads.
class ColumnWriter : public Storage {
public:
    ColumnWriter(const StringPool& strings, const StackTree& stacks) : m_strings(strings), m_stacks(stacks) {}

    /// Later columns are stored under this prefix, and only if they differ from the column of the same name without it.
    void beginVariant(std::string prefix) { m_variant = std::move(prefix); }
    /// Adds the texts and stacks that were used. Throws Error.
    void save(const QString& path);

    bool isReading() const override { return false; }
    void numbers(const std::string& name, std::span<std::int64_t> values, Meaning meaning) override;
    std::int64_t lengths(const std::string& name, std::span<std::int64_t> values) override;
    void bytes(const std::string& name, QByteArray& content) override;
    void require(bool /*isSound*/, const std::string& /*name*/) const override {}

private:
    std::int64_t numberOf(StringId text);
    std::int64_t numberOf(StackId stack);

    const StringPool& m_strings;
    const StackTree& m_stacks;
    std::string m_variant;
    ColumnBytes m_columns;
    std::vector<std::uint32_t> m_textNumbers;
    std::vector<std::uint32_t> m_stackNumbers;
    std::vector<std::string> m_usedTexts;
    std::vector<std::pair<std::int64_t, std::int64_t>> m_usedStacks; ///< The caller and the frame.
};

class ColumnReader : public Storage {
public:
    explicit ColumnReader(const QString& path) : m_file(path) {}

    /// Needed before any column of texts or stacks is read.
    void internInto(StringPool& strings, StackTree& stacks);
    void preferVariant(std::string prefix) { m_variant = std::move(prefix); }
    /// What is skipped keeps its default.
    void skipOnly(std::vector<std::string> names) { m_skipped = std::move(names); }

    bool isReading() const override { return true; }
    bool skips(const std::string& name) const override;
    void numbers(const std::string& name, std::span<std::int64_t> values, Meaning meaning) override;
    std::int64_t lengths(const std::string& name, std::span<std::int64_t> values) override;
    void bytes(const std::string& name, QByteArray& content) override;
    void require(bool isSound, const std::string& name) const override;

private:
    ColumnFile m_file;
    std::string m_variant;
    std::vector<std::string> m_skipped;
    std::vector<std::uint32_t> m_texts{0};
    std::vector<std::uint32_t> m_stacks{0};
};

} // namespace npulens
