#pragma once

#include "core/data/numbers.h"
#include "core/read/input.h"
#include "core/read/text/csv_records.h"

namespace ringside {

/// The place of a column in a record, or `noColumn`.
using CsvColumn = std::size_t;
inline constexpr CsvColumn noColumn = SIZE_MAX;

/// A table's column names, and how the rows under them are written.
class CsvHeader {
public:
    using Recogniser = bool (*)(const CsvHeader&);

    /// The first row near the top that `recognise` accepts, with any usual delimiter. Rows above it are titles.
    static std::optional<CsvHeader> find(const Input& input, Recogniser recognise);

    /// Whether any of the spellings, given as `keyOf` makes them, names a column.
    bool has(Spellings keys) const { return column(keys) != noColumn; }
    /// The column of the first spelling that is present.
    CsvColumn column(Spellings keys) const;
    /// As `column`, for a column that the reader turns into one of ours. The others are kept as they are.
    CsvColumn claim(Spellings keys);

    /// For a producer that writes a cell and leaves out its name.
    void insert(CsvColumn before, const std::string& name);

    const Names& names() const { return m_names; }
    std::vector<CsvColumn> unclaimed() const;
    char delimiter() const { return m_delimiter; }
    std::size_t line() const { return m_line; }
    /// Nothing where the head of the file reads equally well both ways.
    std::optional<DecimalMark> decimalMark() const { return m_decimalMark; }

    bool isRepeatedBy(const Cells& cells) const;
    /// Whether the cells would start a table of the same format.
    bool isRivalledBy(const Cells& cells) const;

private:
    explicit CsvHeader(const Cells& cells);

    Names m_names;
    Names m_keys;
    std::vector<bool> m_claimed;
    Recogniser m_recognise = nullptr;
    char m_delimiter = ',';
    std::size_t m_line = 0;
    std::optional<DecimalMark> m_decimalMark;
};

} // namespace ringside
