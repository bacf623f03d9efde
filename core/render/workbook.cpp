#include "core/render/workbook.h"

#include "core/base/format.h"
#include "core/io/files.h"
#include "core/io/packed.h"
#include "core/io/temporary.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <cerrno>
#include <clocale>
#include <cmath>
#include <xlsxwriter.h>

namespace npulens {
namespace {

using Kind = Column::Kind;
constexpr auto fileName = "book.xlsx";

QString sheetName(QString title, const QStringList& taken) {
    static const QRegularExpression forbidden(R"([\[\]:*?/\\'\x00-\x1f])");
    // Excel allows 31 characters, and a number may follow.
    title = elided(title.replace(forbidden, " ").simplified(), 25);
    QString name = title;
    for (int number = 2; name.isEmpty() || taken.contains(name, Qt::CaseInsensitive); ++number)
        name = QString("%1 (%2)").arg(title, QString::number(number));
    return name;
}

QString headingOf(const Column& column, Language language) {
    const char* unit = column.kind == Kind::Duration || column.kind == Kind::Change ? " (ns)"
                       : column.kind == Kind::Bytes || column.kind == Kind::Memory  ? " (B)"
                       : column.kind == Kind::Bandwidth                             ? " (GB/s)"
                       : column.kind == Kind::Flops                                 ? " (FLOP)"
                       : column.kind == Kind::FlopRate                              ? " (FLOP/s)"
                       : column.kind == Kind::Factor                                ? " (×)"
                                                                                    : "";
    return column.title.in(language) + unit;
}

QByteArray cellText(const QString& text) {
    // Excel would read these as escaped characters.
    static const QRegularExpression escape("_(?=x[0-9A-Fa-f]{4}_)");
    static const QRegularExpression notInXml(R"([\x00\x{FFFE}\x{FFFF}])");
    constexpr qsizetype longest = 32'000;
    return elided(QString(text).replace(escape, "_x005F_").replace(notInXml, "\uFFFD"), longest).toUtf8();
}

/// The library writes each part to a temporary file before it packs it, and does not notice if a full disk cuts that
/// file short. A whole part ends by closing its first element.
bool hasWholeParts(const QString& workbook) {
    static const QRegularExpression firstElement(R"(<([\w:]+)[ >])");
    constexpr qsizetype telling = 200;
    Packed parts(workbook, false);
    while (parts.next() != nullptr) {
        QByteArray start;
        QByteArray end;
        for (QByteArray block; !(block = parts.read()).isEmpty();) {
            start = start.isEmpty() ? block.left(telling) : start;
            end = (end + block.right(telling)).right(telling);
        }
        if (!end.trimmed().endsWith("</" + firstElement.match(QString::fromUtf8(start)).captured(1).toUtf8() + '>'))
            return false;
    }
    return !parts.isDamaged();
}

/// Qt hands the user's locale to the C library, whose printf would then put decimal commas into the workbook's XML.
/// This undoes that for the whole program, before it has threads that a change of locale could disturb.
void useDecimalPoint() {
    std::setlocale(LC_NUMERIC, "C");
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(useDecimalPoint)

Workbook::Workbook(Language language, PathMask mask, Sink sink, std::uint32_t rowsPerSheet)
    : m_language(language), m_mask(std::move(mask)), m_sink(std::move(sink)), m_rowsPerSheet(rowsPerSheet),
      m_folder(makeTemporaryFolder()), m_folderPath(m_folder->path().toUtf8()) {
    if (!m_folder->isValid())
        throw unwritableTemporary(systemCause(m_folder->errorString()));
    lxw_workbook_options options{};
    options.constant_memory = LXW_TRUE;
    options.tmpdir = m_folderPath.data();
    m_book = workbook_new_opt(m_folder->filePath(fileName).toUtf8().constData(), &options);
    require(m_book == nullptr ? LXW_ERROR_MEMORY_MALLOC_FAILED : LXW_NO_ERROR);
    format_set_bold(m_heading = workbook_add_format(m_book));
    format_set_num_format(m_whole = workbook_add_format(m_book), "#,##0");
    format_set_num_format(m_percent = workbook_add_format(m_book), "0.00%");
}

Workbook::~Workbook() {
    if (m_book != nullptr)
        lxw_workbook_free(m_book);
}

void Workbook::require(int status) const {
    if (status == LXW_NO_ERROR)
        return;
    // For these the library names only the step that failed. Its files all lie in the temporary folder.
    if (status >= LXW_ERROR_CREATING_XLSX_FILE && status <= LXW_ERROR_ZIP_CLOSE)
        throw unwritableTemporary(systemCause(errno));
    throw Error(
        "unwritable-output", {},
        Text::tr("The workbook cannot be made (%1).").arg(QString(lxw_strerror(static_cast<lxw_error>(status)))),
        Text::tr("Write CSV or JSON instead."));
}

void Workbook::beginSheet(const Table& table) {
    m_names << sheetName(table.title.in(m_language), m_names);
    m_sheet = workbook_add_worksheet(m_book, m_names.last().toUtf8().constData());
    require(m_sheet == nullptr ? LXW_ERROR_CREATING_TMPFILE : LXW_NO_ERROR);
    worksheet_freeze_panes(m_sheet, 1, 0);
    std::uint16_t place = 0;
    for (const std::size_t index : table.columnsFor(Column::Audience::Programs)) {
        const Column& column = table.columns[index];
        const QByteArray heading = cellText(headingOf(column, m_language));
        const auto width =
            std::max<qsizetype>(heading.size() + 2, column.kind == Kind::Id                                       ? 8
                                                    : column.kind == Kind::Flops || column.kind == Kind::FlopRate ? 26
                                                    : column.isNumeric()                                          ? 16
                                                                                                                  : 28);
        require(worksheet_set_column(m_sheet, place, place, static_cast<double>(width), nullptr));
        require(worksheet_write_string(m_sheet, 0, place++, heading.constData(), m_heading));
    }
    m_row = 1;
}

void Workbook::add(const Table& table) {
    beginSheet(table);
    const std::vector<std::size_t> columns = table.columnsFor(Column::Audience::Programs);
    for (const std::vector<Cell>& row : table.rows) {
        m_sink({});
        if (m_row == m_rowsPerSheet)
            beginSheet(table);
        std::uint16_t place = 0;
        for (const std::size_t index : columns)
            write(place++, row[index], table.columns[index].kind);
        ++m_row;
    }
    // The library writes rows to this file and does not look at whether that worked.
    require(std::fflush(m_sheet->optimize_tmpfile) != 0 || std::ferror(m_sheet->optimize_tmpfile) != 0
                ? LXW_ERROR_CREATING_TMPFILE
                : LXW_NO_ERROR);
}

void Workbook::write(std::uint16_t column, const Cell& cell, Kind kind) {
    const auto* text = std::get_if<QString>(&cell);
    if (const auto* whole = std::get_if<std::int64_t>(&cell))
        require(worksheet_write_number(m_sheet, m_row, column, static_cast<double>(*whole),
                                       kind == Kind::Id ? nullptr : m_whole));
    else if (const auto* real = std::get_if<double>(&cell); real != nullptr && std::isfinite(*real))
        require(worksheet_write_number(m_sheet, m_row, column, *real,
                                       kind == Kind::Share || kind == Kind::Ratio      ? m_percent
                                       : kind == Kind::Flops || kind == Kind::FlopRate ? m_whole
                                                                                       : nullptr));
    else if (cell.index() != 0)
        require(worksheet_write_string(
            m_sheet, m_row, column,
            cellText(m_mask(text != nullptr ? *text : displayText(cell, kind, m_language))).constData(), nullptr));
}

void Workbook::finish() {
    require(workbook_close(std::exchange(m_book, nullptr)));
    if (!hasWholeParts(m_folder->filePath(fileName)))
        throw unwritableTemporary(systemCause(ENOSPC));
    QFile file(m_folder->filePath(fileName));
    openForReading(file);
    constexpr qint64 bytesAtOnce = 1 << 20;
    while (!file.atEnd()) {
        const QByteArray piece = file.read(bytesAtOnce);
        require(piece.isEmpty() ? LXW_ERROR_READING_TMPFILE : LXW_NO_ERROR);
        m_sink(piece);
    }
}

} // namespace npulens
