// libmdpc for C99, and for every language that can call C: keys, encryption and signing, in the formats of the mdpc
// command. docs/library.md has examples. These rules hold for every function, unless its own comment says otherwise.
//
// Arguments    They come in the order handle, outputs, inputs, error. Bytes are a pointer and a size, and the pointer
//              may be NULL if the size is 0. A `const char*` ends with a zero byte. Any other NULL is MDPC_USAGE.
//
// Failure      A function that can fail returns a status, which is MDPC_OK or else says what kind of failure it was.
//              Its last argument, `error`, may be NULL. Otherwise it gets NULL after success, and an error after a
//              failure. After a failure every other handle that the function would have given is NULL. No exception
//              leaves the library.
//
// Ownership    You own each handle that you get, errors too, and free it once, with the function for its type. An
//              output is overwritten, never freed. Freeing NULL does nothing, and reading from NULL gives 0 or NULL.
//              Text or bytes that you read from a handle last until you free it. The library keeps no pointer of yours
//              after a call, and no handle depends on another, so you may free them in any order.
//
// Secrets      The library holds secret keys, passphrases and plaintext in memory that it wipes, and locks as far as
//              the system's limit allows. Your own copies are yours to wipe. Between calls it keeps locked memory,
//              which it has wiped: up to 2 MiB, and 256 bytes for each key or passphrase that it has held at one time.
//
// Threads      Any thread may call any function. Any number of calls may use a handle at once, if they take it as
//              const. A call that changes or frees a handle must be the only one that uses it. A call needs 64 KiB of
//              stack, besides what your callbacks use.
//
// The process  The library prints nothing, asks nothing, looks for no key, and leaves signals and limits as they are.
//              `dlclose` does not unload it. It asks OpenSSL not to clean up at exit, so that calls may still run
//              then. If your program has used OpenSSL before, that request is too late, and no call may.
//
// Forks        The child may use the library and the handles that it has inherited, but plaintext in those is no longer
//              locked. Do not fork while another thread makes the first use of a key, when OpenSSL and libsodium start.
//
// Growth       Later releases add functions, flags, reasons and facts. Those that are here keep their meaning.
#ifndef MDPC_MDPC_H
#define MDPC_MDPC_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mdpc_error mdpc_error;
typedef struct mdpc_buffer mdpc_buffer;
typedef struct mdpc_report mdpc_report;
typedef struct mdpc_keys mdpc_keys;
typedef struct mdpc_options mdpc_options;

/// The library's release, as three numbers with dots between them. The text is never freed.
const char* mdpc_version(void);

// ---- Errors

/// The values are the command's exit statuses.
typedef int32_t mdpc_status;
enum {
  MDPC_OK = 0,
  MDPC_IO = 1,        ///< A callback has failed, or the system has, as when memory runs out.
  MDPC_USAGE = 2,     ///< The request makes no sense.
  MDPC_NO_MATCH = 3,  ///< No key or passphrase fits.
  MDPC_DAMAGED = 4,   ///< Damaged or malformed data or key, or past a limit.
  MDPC_SIGNER = 6     ///< The file is not by an expected signer.
};

/// Why something failed. A later release may give a new reason where this one gives MDPC_REASON_OTHER.
typedef int32_t mdpc_reason;
enum {
  MDPC_REASON_OTHER = 0,  ///< Only the status and the message say more.
  MDPC_REASON_OUT_OF_MEMORY = 1,
  MDPC_REASON_RESEARCH_SUITE = 2,  ///< It needs MDPC_ALLOW_INSECURE.
  MDPC_REASON_EMPTY_PASSPHRASE = 3,
  MDPC_REASON_NO_KEY_FITS = 4,
  MDPC_REASON_WRONG_PASSPHRASE = 5,
  MDPC_REASON_PASSPHRASE_NEEDED = 6,  ///< A key is locked.
  MDPC_REASON_EMPTY_INPUT = 7,
  MDPC_REASON_NOT_MDPC = 8,        ///< It is no ciphertext or key that is known. A binary raw message needs MDPC_RAW.
  MDPC_REASON_FOREIGN_FORMAT = 9,  ///< It is a file or a key of age, gpg or ssh.
  MDPC_REASON_WRONG_KIND = 10,     ///< A key where a ciphertext was wanted, the reverse, or the wrong kind of key.
  MDPC_REASON_SAVED_AS_TEXT = 11,  ///< A binary file was recoded, or its line ends were converted.
  MDPC_REASON_DAMAGED_ARMOR = 12,
  MDPC_REASON_DAMAGED_KEY = 13,
  MDPC_REASON_DAMAGED_HEADER = 14,
  MDPC_REASON_DAMAGED_SEGMENT = 15,
  MDPC_REASON_CUT_SHORT = 16,  ///< Or, as far as a reader can tell, extended.
  MDPC_REASON_NEEDS_LATER_RELEASE = 17,
  MDPC_REASON_PAST_LIMIT = 18,
  MDPC_REASON_DAMAGED_SIGNATURE = 19,  ///< Only someone who can open the file could have done it.
  MDPC_REASON_NOT_SIGNED = 20,
  MDPC_REASON_OTHER_SIGNER = 21
};

mdpc_status mdpc_error_status(const mdpc_error* error);
mdpc_reason mdpc_error_reason(const mdpc_error* error);
/// The cause, for people, in UTF-8. It never holds a secret, and its wording may change.
const char* mdpc_error_message(const mdpc_error* error);
void mdpc_error_free(mdpc_error* error);

// ---- Buffers: bytes that the library gives you

/// It is not NULL even if the size is 0. No zero byte follows the bytes.
const uint8_t* mdpc_buffer_data(const mdpc_buffer* buffer);
size_t mdpc_buffer_size(const mdpc_buffer* buffer);
/// It wipes plaintext and secret keys.
void mdpc_buffer_free(mdpc_buffer* buffer);

// ---- Reports: what the library has found out
//
// A report has items, which count from 0, and warnings. An item has facts, which are named as in the command's JSON.
// The fact "kind" says which others there are. Those with # are numbers, and those with ? are 1 or 0.
//
//   encrypted_file      version# armored? recipients# segments# min_data_bytes# max_data_bytes# signed?
//                       and, if it is signed, signing_suite. An item of the next kind follows for each of its suites.
//   recipients          name id# standing recipients#
//   raw_message         version# armored? bytes#
//   public_key, secret_key, locked_secret_key
//                       version# armored? suite standing fingerprint purpose and, if it has one, name. The purpose is
//                       "encryption" or "signing". Anyone can change a name, and control characters in it are escaped.
//   suite               name id# standing security_bits# default?   Only "current" suites are for real secrets.
//   signature           signer, which is a fingerprint; public_key, which is the text of the signer's key; file_id,
//                       which no other data has; and time#, in seconds since 1970, which is only the signer's claim.

size_t mdpc_report_count(const mdpc_report* report);
/// Any fact, with a number in decimal. NULL if there is no such item or fact.
const char* mdpc_report_text(const mdpc_report* report, size_t item, const char* fact);
/// 0 if there is no such item or fact, or if it is not a number.
uint64_t mdpc_report_number(const mdpc_report* report, size_t item, const char* fact);
/// A line that the command would print as a warning: show it to your user. NULL after the last.
const char* mdpc_report_warning(const mdpc_report* report, size_t index);
void mdpc_report_free(mdpc_report* report);

/// An item for each suite that encrypts.
mdpc_status mdpc_suites(mdpc_report** report, mdpc_error** error);

// ---- Flags, which may be joined with |. One that this release does not know is MDPC_USAGE.

enum {
  MDPC_ARMOR = 1,          ///< Encrypt to text. Decrypting detects it.
  MDPC_RAW = 2,            ///< A bare message, for one public key and unsigned, rather than a file.
  MDPC_ALLOW_INSECURE = 4  ///< Make a key of a research suite, or encrypt to one. Decrypting never needs it.
};

// ---- Keys
//
// A handle holds one or more keys, as a key file does, and never changes. They are all public or all secret. A secret
// key also serves wherever its public key would. Each key either encrypts or signs.
//
// A passphrase is all the bytes that you give, so leave out any line end. If it is UTF-8, it is normalised to NFC, as
// the command does. A new one must be one line of 1 to 65,536 bytes, with no armor marker and no character that Unicode
// has yet to assign. Each use takes Argon2id, which for a new passphrase needs 256 MiB. A file or a locked key from
// someone else may demand up to 1 GiB, and ten passes over it.

/// One secret key. `suite` may be NULL for the default, and `name` for none. The only flag is MDPC_ALLOW_INSECURE.
mdpc_status mdpc_keys_generate(mdpc_keys** keys, const char* suite, const char* name, uint32_t flags,
                               mdpc_error** error);
mdpc_status mdpc_keys_generate_signing(mdpc_keys** keys, const char* name, mdpc_error** error);

/// Every key of that kind in a key file's text. The passphrase is for those that are locked, and may be empty.
mdpc_status mdpc_keys_read_public(mdpc_keys** keys, const void* text, size_t size, mdpc_error** error);
mdpc_status mdpc_keys_read_secret(mdpc_keys** keys, const void* text, size_t size, const void* passphrase,
                                  size_t passphrase_size, mdpc_error** error);

/// A key file's text, with every key and its name. The last two need secret keys.
mdpc_status mdpc_keys_write_public(const mdpc_keys* keys, mdpc_buffer** text, mdpc_error** error);
mdpc_status mdpc_keys_write_secret(const mdpc_keys* keys, mdpc_buffer** text, mdpc_error** error);
mdpc_status mdpc_keys_write_locked(const mdpc_keys* keys, mdpc_buffer** text, const void* passphrase,
                                   size_t passphrase_size, mdpc_error** error);

/// An item for each key, and a warning for each thing in their text that looked like a key and was skipped.
mdpc_status mdpc_keys_describe(const mdpc_keys* keys, mdpc_report** report, mdpc_error** error);
/// The key that is item `index` of that report, alone.
mdpc_status mdpc_keys_select(const mdpc_keys* keys, mdpc_keys** one, size_t index, mdpc_error** error);
/// A secret key is wiped with the last handle that holds it. Options hold the keys that they were given.
void mdpc_keys_free(mdpc_keys* keys);

// ---- Options: for whom, with what, and how
//
// Options serve for any number of calls. Once a change to them has failed, every later use fails in the same way, so a
// status that goes unchecked cannot cost you a recipient or the check of a signer. For the same reason, encrypting
// refuses options that are only for decrypting, and the reverse.
//
// The four functions that take keys pass over those with the other purpose, and fail if none is left.

mdpc_status mdpc_options_new(mdpc_options** options, mdpc_error** error);
void mdpc_options_free(mdpc_options* options);

/// For encrypting. Each call adds recipients, of which a file takes 1,024. A key that is given twice counts once.
mdpc_status mdpc_options_encrypt_to(mdpc_options* options, const mdpc_keys* recipients, mdpc_error** error);
/// For encrypting. A file has one signer, so a second key is refused.
mdpc_status mdpc_options_sign_with(mdpc_options* options, const mdpc_keys* secret_key, mdpc_error** error);

/// For decrypting. Each call adds keys to try.
mdpc_status mdpc_options_decrypt_with(mdpc_options* options, const mdpc_keys* secret_keys, mdpc_error** error);
/// For decrypting. Each call adds signers, and you get no data unless one of them has signed it. Without any, a file
/// may be unsigned or by anyone, and its signatures are checked all the same.
mdpc_status mdpc_options_expect_signers(mdpc_options* options, const mdpc_keys* signers, mdpc_error** error);
mdpc_status mdpc_options_expect_fingerprint(mdpc_options* options, const char* fingerprint, mdpc_error** error);
/// For decrypting only `length` bytes of the data, from `offset`. A range that passes the end stops there, so
/// UINT64_MAX means all the rest. Damage that lies outside the range may go unnoticed.
mdpc_status mdpc_options_set_range(mdpc_options* options, uint64_t offset, uint64_t length, mdpc_error** error);

/// For both. A file is encrypted either to a passphrase or to keys. Decrypting may have both, and uses what fits.
mdpc_status mdpc_options_set_passphrase(mdpc_options* options, const void* passphrase, size_t size, mdpc_error** error);
/// For both. They replace the earlier flags, of which there are none at first.
mdpc_status mdpc_options_set_flags(mdpc_options* options, uint32_t flags, mdpc_error** error);
/// For both. The most threads that work on one call, with yours. It is 1 at first, and never 0.
mdpc_status mdpc_options_set_threads(mdpc_options* options, uint32_t threads, mdpc_error** error);

/// The warnings that the command would give before it encrypts to these recipients, such as of a suite that is only for
/// study, or of a key in their file that was skipped. It fails if a suite would be refused, or if there are too many.
mdpc_status mdpc_cautions(const mdpc_options* options, mdpc_report** report, mdpc_error** error);

// ---- Callbacks
//
// A callback moves from 1 to `size` bytes, and waits if it must. Then it stores their number in `*count`, and returns
// MDPC_CALLBACK_OK. A reader whose input has ended returns MDPC_CALLBACK_END instead, with the count of its last bytes,
// which may be 0. Anything else ends the call with MDPC_IO: another result, such as 0, a count that is wrong or was not
// stored, or a C++ exception. So store the count last: a callback that its language abandons halfway, with any result,
// then cannot pass for the end of the data.
//
// `context` is yours, and may be NULL. `size` is never 0, and `bytes` lasts only until the callback returns. A callback
// is not called again once it has failed or ended, nor after the function that was given it has returned. It may call
// the library. It must return: no longjmp, and no cancelling or ending of its thread.
//
// With one thread, callbacks run on yours. With more they also run on the library's: the reads one at a time and in
// order, and the writes too, but a read may run beside a write. After a failure, the call waits for a read under way.
// Those threads inherit your signal mask, so your signal handlers may run on them too.

enum { MDPC_CALLBACK_FAILED = 0, MDPC_CALLBACK_OK = 1, MDPC_CALLBACK_END = 2 };

typedef int32_t (*mdpc_read_fn)(void* context, uint8_t* bytes, size_t size, size_t* count);
typedef int32_t (*mdpc_write_fn)(void* context, const uint8_t* bytes, size_t size, size_t* count);
/// Reads at an offset, like pread. It is never asked for bytes past the stated size, and must not end before it.
typedef int32_t (*mdpc_read_at_fn)(void* context, uint8_t* bytes, size_t size, uint64_t offset, size_t* count);

// ---- Encrypting

mdpc_status mdpc_encrypt_buffer(const mdpc_options* options, mdpc_buffer** ciphertext, const void* data, size_t size,
                                mdpc_error** error);
/// It takes constant memory. After a failure, throw away what was written: it is not the whole ciphertext.
mdpc_status mdpc_encrypt_stream(const mdpc_options* options, mdpc_write_fn write, void* write_context,
                                mdpc_read_fn read, void* read_context, mdpc_error** error);

// ---- Decrypting
//
// `report` may be NULL. It gets one item, a signature, if the file is signed, and otherwise none. It has a warning for
// each further ciphertext in a text that was too mangled to be read.

/// It gives all or nothing. After a failure, what was decrypted has been wiped.
mdpc_status mdpc_decrypt_buffer(const mdpc_options* options, mdpc_buffer** data, mdpc_report** report,
                                const void* ciphertext, size_t size, mdpc_error** error);
/// Everything written is authentic and in order, but IT IS ALL OF THE DATA ONLY IF THE STATUS IS MDPC_OK. It takes
/// constant memory, and reads to the end even for a range.
mdpc_status mdpc_decrypt_stream(const mdpc_options* options, mdpc_write_fn write, void* write_context,
                                mdpc_report** report, mdpc_read_fn read, void* read_context, mdpc_error** error);
/// The same, for an input of `size` bytes. For a range of a binary file it reads only the header and the segments of
/// 16 KiB that hold the range. If the file is signed, it reads whole spans of 1 MiB, and always the first.
mdpc_status mdpc_decrypt_seekable(const mdpc_options* options, mdpc_write_fn write, void* write_context,
                                  mdpc_report** report, mdpc_read_at_fn read_at, void* read_context, uint64_t size,
                                  mdpc_error** error);

// ---- Inspecting
//
// What anyone can read in a ciphertext or a key file, without a key. Nothing of it is authenticated. Item 0 is the
// ciphertext, or else there is an item for each key. The last function reads only the header of a binary file.

mdpc_status mdpc_inspect_buffer(mdpc_report** report, const void* input, size_t size, mdpc_error** error);
mdpc_status mdpc_inspect_stream(mdpc_report** report, mdpc_read_fn read, void* read_context, mdpc_error** error);
mdpc_status mdpc_inspect_seekable(mdpc_report** report, mdpc_read_at_fn read_at, void* read_context, uint64_t size,
                                  mdpc_error** error);

#ifdef __cplusplus
}
#endif

#endif
