#pragma once

#include <QByteArray>

#include <vector>

namespace npulens::fixture {

/// As numpy.save() writes it. `descr` is such as "<f4", and `shape` such as "(2, 3)"; by default one dimension.
template <typename T>
QByteArray npy(const QByteArray& descr, const std::vector<T>& values, const QByteArray& shape = {},
               bool isColumnMajor = false) {
    const QByteArray header =
        ("{'descr': '" + descr + "', 'fortran_order': " + (isColumnMajor ? "True" : "False") +
         ", 'shape': " + (shape.isEmpty() ? '(' + QByteArray::number(std::ssize(values)) + ",)" : shape) + ", }")
            .leftJustified(117) +
        '\n';
    return QByteArray("\x93NUMPY\x01\x00\x76\x00", 10) + header +
           QByteArray(reinterpret_cast<const char*>(values.data()), std::ssize(values) * qsizetype{sizeof(T)});
}

} // namespace npulens::fixture
