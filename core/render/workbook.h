#pragma once

#include "core/io/sink.h"
#include "core/render/path_mask.h"
#include "core/result/table.h"

#include <QTemporaryDir>

struct lxw_format;
struct lxw_workbook;
struct lxw_worksheet;

namespace npulens {

/// An Excel file with a sheet per table. Numbers stay numbers, and no text is a formula. Its functions throw Error.
class Workbook {
public:
    static constexpr std::uint32_t excelRows = 1 << 20;

    Workbook(Language language, PathMask mask, Sink sink, std::uint32_t rowsPerSheet = excelRows);
    ~Workbook();
    Q_DISABLE_COPY_MOVE(Workbook)

    void add(const Table& table);
    /// Only now does the sink get its bytes.
    void finish();

private:
    void beginSheet(const Table& table);
    void write(std::uint16_t column, const Cell& cell, Column::Kind kind);
    void require(int status) const;

    Language m_language;
    PathMask m_mask;
    Sink m_sink;
    std::uint32_t m_rowsPerSheet;
    std::shared_ptr<QTemporaryDir> m_folder;
    QByteArray m_folderPath; ///< The library keeps a pointer into it.
    lxw_workbook* m_book = nullptr;
    lxw_worksheet* m_sheet = nullptr;
    lxw_format* m_heading = nullptr;
    lxw_format* m_whole = nullptr;
    lxw_format* m_percent = nullptr;
    std::uint32_t m_row = 0;
    QStringList m_names;
};

} // namespace npulens
