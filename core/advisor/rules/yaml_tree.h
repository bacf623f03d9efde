#pragma once

#include <QString>

#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <vector>

namespace npulens {

/// A value of a YAML document. An alias shares the value of its anchor.
struct YamlValue {
    enum class Kind : std::uint8_t { Null, Scalar, List, Map };

    Kind kind = Kind::Null;
    int line = 0; ///< From 1; 0 if it is unknown.
    QString text;
    std::vector<std::shared_ptr<const YamlValue>> children; ///< Those of a map are key and value in turn.
};

struct YamlLimitExceeded : std::exception {
    explicit YamlLimitExceeded(bool isOfText = false) : isOfText(isOfText) {}

    bool isOfText; ///< Otherwise it is that of the values or the levels.
};

/// Rule and standard files of format 1 may be stored in GBK, or in UTF-16 without a byte-order mark. Other bytes pass
/// unchanged.
QByteArray storedYamlAsUtf8(const QByteArray& bytes);

/// The documents that are not empty. Throws YAML::Exception, or YamlLimitExceeded as soon as the text, with its aliases
/// written out, passes a million values, 100 levels or 16 MB.
std::vector<std::shared_ptr<const YamlValue>> parseYaml(const std::string& text);

} // namespace npulens
