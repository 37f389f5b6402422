// A program in C99 that exchanges keys and files with the command. It exits with the library's status.
//
//   outside_c version
//   outside_c keygen SECRET_KEY PUBLIC_KEY
//   outside_c encrypt PUBLIC_KEY SIGNING_KEY < DATA > CIPHERTEXT
//   outside_c decrypt SECRET_KEY SIGNER < CIPHERTEXT > DATA
#include <mdpc/mdpc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static mdpc_error* error;

static void check(mdpc_status status) {
  if (status == MDPC_OK) { return; }
  fprintf(stderr, "reason %d: %s\n", (int)mdpc_error_reason(error), mdpc_error_message(error));
  exit(status);
}

static FILE* open_file(const char* path, const char* mode) {
  FILE* file = fopen(path, mode);
  if (file == NULL) {
    perror(path);
    exit(MDPC_IO);
  }
  return file;
}

static int32_t read_file(void* file, uint8_t* bytes, size_t size, size_t* count) {
  *count = fread(bytes, 1, size, file);
  return ferror(file) ? MDPC_CALLBACK_FAILED : feof(file) ? MDPC_CALLBACK_END : MDPC_CALLBACK_OK;
}

static int32_t write_file(void* file, const uint8_t* bytes, size_t size, size_t* count) {
  *count = fwrite(bytes, 1, size, file);
  return ferror(file) ? MDPC_CALLBACK_FAILED : MDPC_CALLBACK_OK;
}

static void save(mdpc_status (*write_keys)(const mdpc_keys*, mdpc_buffer**, mdpc_error**), const mdpc_keys* keys,
                 const char* path) {
  mdpc_buffer* text;
  FILE* file = open_file(path, "wb");
  check(write_keys(keys, &text, &error));
  if (fwrite(mdpc_buffer_data(text), mdpc_buffer_size(text), 1, file) != 1 || fclose(file) != 0) { exit(MDPC_IO); }
  mdpc_buffer_free(text);
}

/// Gives the keys in a file to the options, which keep them.
static void give(mdpc_status (*option)(mdpc_options*, const mdpc_keys*, mdpc_error**), mdpc_options* options,
                 const char* path) {
  static char text[1 << 16];
  mdpc_keys* keys;
  FILE* file = open_file(path, "rb");
  const size_t size = fread(text, 1, sizeof text, file);
  fclose(file);
  check(strstr(path, ".pub") != NULL ? mdpc_keys_read_public(&keys, text, size, &error)
                                     : mdpc_keys_read_secret(&keys, text, size, NULL, 0, &error));
  check(option(options, keys, &error));
  mdpc_keys_free(keys);
}

int main(int argc, char** argv) {
  const char* const command = argc == 4 ? argv[1] : "";
  mdpc_options* options;
  check(mdpc_options_new(&options, &error));
  check(mdpc_options_set_threads(options, 2, &error));

  if (argc == 2 && strcmp(argv[1], "version") == 0) {
    puts(mdpc_version());
  } else if (strcmp(command, "keygen") == 0) {
    mdpc_keys* keys;
    check(mdpc_keys_generate(&keys, NULL, "made in C", 0, &error));
    save(mdpc_keys_write_secret, keys, argv[2]);
    save(mdpc_keys_write_public, keys, argv[3]);
    mdpc_keys_free(keys);
  } else if (strcmp(command, "encrypt") == 0) {
    give(mdpc_options_encrypt_to, options, argv[2]);
    give(mdpc_options_sign_with, options, argv[3]);
    check(mdpc_encrypt_stream(options, write_file, stdout, read_file, stdin, &error));
  } else if (strcmp(command, "decrypt") == 0) {
    mdpc_report* report;
    give(mdpc_options_decrypt_with, options, argv[2]);
    give(mdpc_options_expect_signers, options, argv[3]);
    check(mdpc_decrypt_stream(options, write_file, stdout, &report, read_file, stdin, &error));
    fprintf(stderr, "%s %s\n", mdpc_report_text(report, 0, "signer"), mdpc_report_text(report, 0, "file_id"));
    mdpc_report_free(report);
  } else {
    return MDPC_USAGE;
  }
  mdpc_options_free(options);
  return fclose(stdout) == 0 ? MDPC_OK : MDPC_IO;
}
