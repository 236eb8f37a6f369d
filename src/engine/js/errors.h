#pragma once

#include "base/result.h"

// The kinds of error that bindings turn into exceptions.
namespace skiff::JsError {
inline constexpr ErrorKind Type{"TypeError"};
inline constexpr ErrorKind Range{"RangeError"};
inline constexpr ErrorKind Syntax{"ScriptSyntaxError"};
// Script has thrown, or is being terminated; the exception is already on its way.
inline constexpr ErrorKind Pending{"Pending"};
}  // namespace skiff::JsError

// https://webidl.spec.whatwg.org/#idl-DOMException-error-names
namespace skiff::DomError {
inline constexpr ErrorKind Abort{"AbortError"};
inline constexpr ErrorKind Constraint{"ConstraintError"};
inline constexpr ErrorKind Data{"DataError"};
inline constexpr ErrorKind DataClone{"DataCloneError"};
inline constexpr ErrorKind Encoding{"EncodingError"};
inline constexpr ErrorKind HierarchyRequest{"HierarchyRequestError"};
inline constexpr ErrorKind IndexSize{"IndexSizeError"};
inline constexpr ErrorKind InUseAttribute{"InUseAttributeError"};
inline constexpr ErrorKind InvalidAccess{"InvalidAccessError"};
inline constexpr ErrorKind InvalidCharacter{"InvalidCharacterError"};
inline constexpr ErrorKind InvalidModification{"InvalidModificationError"};
inline constexpr ErrorKind InvalidNodeType{"InvalidNodeTypeError"};
inline constexpr ErrorKind InvalidState{"InvalidStateError"};
inline constexpr ErrorKind Namespace{"NamespaceError"};
inline constexpr ErrorKind Network{"NetworkError"};
inline constexpr ErrorKind NoModificationAllowed{"NoModificationAllowedError"};
inline constexpr ErrorKind NotAllowed{"NotAllowedError"};
inline constexpr ErrorKind NotFound{"NotFoundError"};
inline constexpr ErrorKind NotReadable{"NotReadableError"};
inline constexpr ErrorKind NotSupported{"NotSupportedError"};
inline constexpr ErrorKind Operation{"OperationError"};
inline constexpr ErrorKind QuotaExceeded{"QuotaExceededError"};
inline constexpr ErrorKind ReadOnly{"ReadOnlyError"};
inline constexpr ErrorKind Security{"SecurityError"};
inline constexpr ErrorKind Syntax{"SyntaxError"};
inline constexpr ErrorKind Timeout{"TimeoutError"};
inline constexpr ErrorKind TransactionInactive{"TransactionInactiveError"};
inline constexpr ErrorKind Unknown{"UnknownError"};
inline constexpr ErrorKind Version{"VersionError"};
inline constexpr ErrorKind WrongDocument{"WrongDocumentError"};
}  // namespace skiff::DomError
